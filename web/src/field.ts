import * as wasm from "../wasm/top-down.js";
import * as check from "./check.js";
import { cell, cells, DIRECTIONS, unpack } from "./geometry.js";
import type { Cell, CellLike, Cells, Direction } from "./geometry.js";
import { readGrid, type Grid } from "./grid.js";
import { Handle } from "./handle.js";
import { loader } from "./module.js";
import { pack, WALKER, type Walker } from "./movement.js";

export interface FieldOptions extends Walker {
  /** Leaves out cells that cost more than this to reach. Time then follows it, not the map. */
  range?: number;
  /** How many steps a fleeing character walks to gain one: from 1 to 4, and 1.5 unless given. */
  boldness?: number;
}

const readOptions = check.record({
  ...WALKER,
  range: check.or(Infinity, check.between(-Infinity, Infinity)),
  boldness: check.optional(check.between(1, 4)),
});

/**
 * Distances from some goals to every cell, for any number of characters to follow. It spreads only
 * as far as each question needs, and starts again by itself after an edit.
 *
 * ```ts
 * const field = new Field(grid).toward([player]);
 * const way = field.nextStep(monster);
 * ```
 */
export class Field extends Handle<wasm.Field> {
  readonly #grid: Grid;

  constructor(grid: Grid, options: FieldOptions = {}) {
    const read = readOptions(options, "options");
    super(
      loader,
      "Field",
      () => new wasm.Field(pack(read), read.prices, read.range, read.boldness),
    );
    this.#grid = readGrid(grid, "grid");
  }

  /** Makes it lead to the best of some goals. A weight makes a goal count as so much further. */
  toward(goals: Cells, weights?: readonly number[]): this {
    return this.#aim(cells(goals, "goals"), weights, false);
  }

  /** Makes it lead away from threats, and past them if open ground lies that way. */
  awayFrom(threats: Cells, weights?: readonly number[]): this {
    return this.#aim(cells(threats, "threats"), weights, true);
  }

  /** Spreads over at most `budget` more cells ahead of any question, and tells if it is complete. */
  work(budget: number): boolean {
    return this.raw.work(this.#grid.raw, check.limit(budget, "budget"));
  }

  /** The cost from a cell to its best goal, or `Infinity`. When fleeing, lower is safer. */
  distance(from: CellLike): number {
    const { x, y } = cell(from, "from");
    return this.raw.distance(this.#grid.raw, x, y);
  }

  /** The first step from a cell. There is none at the end of the way, or where there is no way. */
  nextStep(from: CellLike): Direction | undefined {
    const { x, y } = cell(from, "from");
    const way = this.raw.next_step(this.#grid.raw, x, y);
    return way === undefined ? undefined : DIRECTIONS[way];
  }

  /** Every cell from this one to its goal or to safety, or none if there is no way. */
  path(from: CellLike): Cell[] {
    const { x, y } = cell(from, "from");
    return unpack(this.raw.path(this.#grid.raw, x, y));
  }

  /** The cells that have a distance, as x, y, x, y... With a range, all that a unit can move to. */
  cells(): Int32Array {
    return this.raw.cells(this.#grid.raw);
  }

  /** The distance of every cell of the grid, row by row. */
  distances(): Float64Array {
    return this.raw.distances(this.#grid.raw);
  }

  #aim(pairs: Int32Array, weights: readonly number[] | undefined, flee: boolean): this {
    const extras = check.optional(check.list(check.real))(weights, "weights");
    if (extras && extras.length * 2 !== pairs.length) {
      throw new RangeError("`weights` must hold one number for each cell");
    }
    const goals = unpack(pairs).flatMap(({ x, y }, index) => [x, y, extras?.[index] ?? 0]);
    this.raw.aim(this.#grid.raw, Float64Array.from(goals), flee);
    return this;
  }
}
