import * as wasm from "../wasm/top-down.js";
import * as check from "./check.js";
import { cell, cells, type CellLike, type Cells } from "./geometry.js";
import { readGrid, type Grid } from "./grid.js";
import { Handle } from "./handle.js";
import { loader } from "./module.js";

/** Works out fields of view on a grid. Both calls give cells as x, y, x, y... */
export class Viewer extends Handle<wasm.Viewer> {
  readonly #grid: Grid;

  constructor(grid: Grid) {
    super(loader, "Viewer", () => new wasm.Viewer());
    this.#grid = readGrid(grid, "grid");
  }

  /** The cells within a radius that are in line of sight, just as `Grid.sees` has it. */
  seen(eye: CellLike, radius = Infinity): Int32Array {
    return this.#look(eye, radius, false);
  }

  /** The cells to draw: those that are seen, and the walls on which any light falls. */
  shown(eye: CellLike, radius = Infinity): Int32Array {
    return this.#look(eye, radius, true);
  }

  #look(eye: CellLike, radius: number, faces: boolean): Int32Array {
    const { x, y } = cell(eye, "eye");
    return this.raw.look(this.#grid.raw, x, y, check.limit(radius, "radius"), faces);
  }
}

/** The cells that have ever been shown: the fog of war, and the goals for exploring. */
export class Explored extends Handle<wasm.Explored> {
  constructor(grid: Grid) {
    super(loader, "Explored", () => new wasm.Explored(readGrid(grid, "grid").raw));
  }

  add(shown: Cells): void {
    this.raw.add(cells(shown, "shown"));
  }

  has(at: CellLike): boolean {
    const { x, y } = cell(at, "at");
    return this.raw.has(x, y);
  }

  /** The explored cells, as x, y, x, y... */
  cells(): Int32Array {
    return this.raw.cells();
  }

  /** The unexplored cells beside an explored one. A field toward them leads into the unknown. */
  frontier(): Int32Array {
    return this.raw.frontier();
  }
}
