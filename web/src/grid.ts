import * as wasm from "../wasm/top-down.js";
import * as check from "./check.js";
import { cell, type CellLike, type Cells } from "./geometry.js";
import { Handle } from "./handle.js";
import { loader } from "./module.js";
import { MOVEMENT, pack, type Movement } from "./movement.js";
import { configure, search, searchAny, type Path, type PathOptions } from "./path.js";

/** What a grid is made from. A level from `wayfare/levels` gives one. */
export interface GridData {
  width: number;
  height: number;
  /** What entering each cell costs: 1 to 255, or 0 for a wall. Without it, all cost 1. */
  costs?: check.CellValues;
  /** 1 for each cell that blocks sight, and 0 for the rest. Without it, the walls do. */
  opaque?: check.CellValues;
}

const readData = check.record({
  width: check.count,
  height: check.count,
  costs: (value) => value,
  opaque: (value) => value,
});
const readMovement = check.record(MOVEMENT);

/**
 * A top-down map, with walls all round. Edit it at any time: no answer is ever stale.
 *
 * ```ts
 * const grid = new Grid({ width: 40, height: 25, costs: (x, y) => (x === 20 && y > 3 ? 0 : 1) });
 * const { status, cost, points } = grid.path([1, 1], [38, 22]);
 * ```
 */
export class Grid extends Handle<wasm.Grid> {
  readonly width: number;
  readonly height: number;
  #searcher: wasm.Searcher | undefined;
  #hasOptions = false;

  constructor(data: GridData) {
    const { width, height, costs, opaque } = readData(data, "data");
    super(loader, "Grid", () => new wasm.Grid(width, height));
    this.width = width;
    this.height = height;
    if (costs !== undefined) this.raw.fill(check.cellValues(width, height, 255)(costs, "costs"));
    if (opaque !== undefined) {
      this.raw.fill_opaque(check.cellValues(width, height, 1)(opaque, "opaque"));
    }
  }

  /** The cost of a cell. Off the map that is 0, as for a wall. */
  cost(at: CellLike): number {
    const { x, y } = cell(at, "at");
    return this.raw.cost(x, y);
  }

  /** A copy of every cost, row by row. */
  costs(): Uint8Array {
    return this.raw.costs();
  }

  /** Gives a cell a cost from 1 to 255, or 0 for a wall. */
  set(at: CellLike, cost: number): void {
    const { x, y } = cell(at, "at");
    this.raw.set(x, y, check.byte(cost, "cost"));
  }

  /** Whether a cell blocks sight. */
  isOpaque(at: CellLike): boolean {
    const { x, y } = cell(at, "at");
    return this.raw.is_opaque(x, y);
  }

  /** Decides whether a cell blocks sight, whatever it costs. With `undefined`, only a wall does. */
  setOpaque(at: CellLike, opaque: boolean | undefined): void {
    const { x, y } = cell(at, "at");
    this.raw.set_opaque(x, y, check.optional(check.flag)(opaque, "opaque"));
  }

  /** Whether two cells are in line of sight. The answer is the same from either end. */
  sees(from: CellLike, to: CellLike): boolean {
    const [start, end] = [cell(from, "from"), cell(to, "to")];
    return this.raw.sees(start.x, start.y, end.x, end.y);
  }

  /** Whether any path leads from one cell to another. After the first call it is a look-up. */
  connected(from: CellLike, to: CellLike, movement: Movement = {}): boolean {
    const [start, end] = [cell(from, "from"), cell(to, "to")];
    const rule = pack(readMovement(movement, "movement"));
    return this.raw.connected(start.x, start.y, end.x, end.y, rule);
  }

  /**
   * Builds an index that makes paths under one rule far faster, until the next edit. It tells how
   * they will be found: by look-up, by guided search, or as before if no index fits.
   */
  prepare(movement: Movement = {}): "hubs" | "landmarks" | "live" {
    return this.raw.prepare(pack(readMovement(movement, "movement")));
  }

  /** The cheapest path between two cells. A `Searcher` saves reading the options each time. */
  path(from: CellLike, to: CellLike, options?: PathOptions): Path {
    const grid = this.raw;
    return search(this.#configured(options), grid, from, to);
  }

  /** The path to whichever goal is cheapest to reach. */
  pathToAny(from: CellLike, goals: Cells, options?: PathOptions): Path {
    const grid = this.raw;
    return searchAny(this.#configured(options), grid, from, goals);
  }

  override free(): void {
    this.#searcher?.free();
    this.#searcher = undefined;
    super.free();
  }

  #configured(options: PathOptions | undefined): wasm.Searcher {
    this.#searcher ??= new wasm.Searcher();
    if (options !== undefined || this.#hasOptions) configure(this.#searcher, options);
    this.#hasOptions = options !== undefined;
    return this.#searcher;
  }
}

export const readGrid = check.instance(Grid);

/**
 * Finds paths on one grid with one set of options. Keep one for each kind of character, and one
 * for each search that is spread over frames.
 */
export class Searcher extends Handle<wasm.Searcher> {
  readonly #grid: Grid;

  constructor(grid: Grid, options?: PathOptions) {
    super(loader, "Searcher", () => new wasm.Searcher());
    this.#grid = readGrid(grid, "grid");
    configure(this.raw, options);
  }

  /** The cheapest path between two cells. */
  path(from: CellLike, to: CellLike): Path {
    return search(this.raw, this.#grid.raw, from, to);
  }

  /** The path to whichever goal is cheapest to reach. */
  pathToAny(from: CellLike, goals: Cells): Path {
    return searchAny(this.raw, this.#grid.raw, from, goals);
  }
}
