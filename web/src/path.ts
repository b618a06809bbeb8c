import type * as wasm from "../wasm/top-down.js";
import * as check from "./check.js";
import { cell, cells, type Cell, type CellLike, type Cells } from "./geometry.js";
import { loader } from "./module.js";
import { place } from "./numbers.js";
import { pack, WALKER, type Walker } from "./movement.js";

export interface PathOptions extends Walker {
  /**
   * What `points` lists: the ends and `turns` (the default), all `cells`, or fewer turns joined by
   * `smooth` lines at any angle.
   */
  points?: "turns" | "cells" | "smooth";
  /** If no goal can be reached, go to the reachable cell that is closest to one. */
  orNearest?: boolean;
  /** Stop after looking at about this many cells. Ask the same again, and the search goes on. */
  budget?: number;
}

const STATUSES = [
  "complete",
  "nearest",
  "working",
  "start-blocked",
  "goal-blocked",
  "start-off-map",
  "goal-off-map",
  "no-goals",
  "unreachable",
] as const;

/** What came of a search. Only a `complete` or `nearest` one has points. */
export interface Path {
  status: (typeof STATUSES)[number];
  /** The sum of the steps' costs, or `Infinity` if there is no path. */
  cost: number;
  /** From the start to the end, both included. */
  points: Cell[];
}

const readOptions = check.record({
  ...WALKER,
  points: check.or(0, check.oneOf(["turns", "cells", "smooth"])),
  orNearest: check.or(false, check.flag),
  budget: check.optional(check.limit),
});

export function configure(searcher: wasm.Searcher, options: PathOptions = {}): void {
  const read = readOptions(options, "options");
  searcher.configure(pack(read), read.prices, read.orNearest, read.budget, read.points);
}

export function search(
  searcher: wasm.Searcher,
  grid: wasm.Grid,
  from: CellLike,
  to: CellLike,
): Path {
  const start = cell(from, "from");
  const goal = cell(to, "to");
  return answer(searcher.path(grid, start.x, start.y, goal.x, goal.y));
}

export function searchAny(
  searcher: wasm.Searcher,
  grid: wasm.Grid,
  from: CellLike,
  goals: Cells,
): Path {
  const { x, y } = cell(from, "from");
  return answer(searcher.path_to_any(grid, x, y, cells(goals, "goals")));
}

function answer(address: number): Path {
  const numbers = loader.doubles();
  const start = place(address);
  const points = new Array<Cell>(numbers[start + 2] | 0);
  for (let index = 0, at = start + 3; index < points.length; index++, at += 2) {
    points[index] = { x: numbers[at] | 0, y: numbers[at + 1] | 0 };
  }
  return { status: STATUSES[numbers[start] | 0], cost: numbers[start + 1], points };
}
