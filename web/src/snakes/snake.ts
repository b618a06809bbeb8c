import * as wasm from "../../wasm/snakes.js";
import * as check from "../check.js";
import { cell, direction, DIRECTIONS, unpack } from "../geometry.js";
import type { Cell, CellLike, Direction } from "../geometry.js";
import { Handle } from "../handle.js";
import { loader } from "./module.js";
import { readAll } from "../numbers.js";

/** Names a snake on its board. A board never gives out an id twice. */
export type SnakeId = number;

export type Heading = "north" | "east" | "south" | "west";

export interface SnakeBoardOptions {
  width: number;
  height: number;
  /** What lies past the sides: a `wall` unless given. */
  edges?: "wall" | "wrap";
  /** What the cell that a tail is leaving counts as: `free` unless given. */
  tail?: "free" | "solid";
  /** What steering straight back does: `ignore` unless given. */
  opposite?: "ignore" | "reverse" | "collide";
  /** Decides where food is scattered: 0 unless given. */
  seed?: number;
}

/** One cell of a snake, with the ways that its head went in and out, for choosing a sprite. */
export interface Segment extends Cell {
  wayIn: Direction | undefined;
  wayOut: Direction | undefined;
}

const HITS = ["edge", "obstacle", "itself", "snake", "head-on"] as const;

/** A snake that collides stays where it is. Whether that kills is up to the game. */
export type SnakeEvent =
  | { type: "ate"; snake: SnakeId; cell: Cell }
  | { type: "collided"; snake: SnakeId; cell: Cell; hit: (typeof HITS)[number]; other?: SnakeId };

function readEvents(numbers: Float64Array): SnakeEvent[] {
  return readAll(numbers, (next): SnakeEvent => {
    const [snake, x, y, kind, other] = [next(), next(), next(), next(), next()];
    if (kind === 0) return { type: "ate", snake, cell: { x, y } };
    const hit = HITS[kind - 1];
    return { type: "collided", snake, cell: { x, y }, hit, ...(other >= 0 && { other }) };
  });
}

export const edges = check.or(0, check.oneOf(["wall", "wrap"]));
const readOptions = check.record({
  width: check.count,
  height: check.count,
  edges,
  tail: check.or(0, check.oneOf(["free", "solid"])),
  opposite: check.or(0, check.oneOf(["ignore", "reverse", "collide"])),
  seed: check.or(0, check.seed),
});
const id = (snake: SnakeId): number => check.count(snake, "snake");
const way = (number: number): Direction | undefined =>
  number < 0 ? undefined : DIRECTIONS[number];

/**
 * The field of a snake game: its snakes, obstacles and food.
 *
 * ```ts
 * const board = new SnakeBoard({ width: 20, height: 12 });
 * const snake = board.spawn([5, 5], "east", 3);
 * board.steer(snake, "north");
 * for (const event of board.tick()) console.log(event.type);
 * ```
 */
export class SnakeBoard extends Handle<wasm.SnakeBoard> {
  constructor(options: SnakeBoardOptions) {
    const { width, height, edges, tail, opposite, seed } = readOptions(options, "options");
    super(
      loader,
      "SnakeBoard",
      () => new wasm.SnakeBoard(width, height, edges === 1, tail, opposite, seed),
    );
  }

  /** What is on a cell. The outside is an obstacle. */
  occupant(where: CellLike): "free" | "obstacle" | "food" | SnakeId {
    const { x, y } = cell(where, "where");
    const found = this.raw.occupant(x, y);
    return found >= 0 ? found : (["free", "obstacle", "food"] as const)[-found - 1];
  }

  addObstacle(at: CellLike): void {
    const { x, y } = cell(at, "at");
    this.raw.add_obstacle(x, y);
  }

  /** Puts food on a free cell. The snake that enters it grows by one cell. */
  addFood(at: CellLike): void {
    const { x, y } = cell(at, "at");
    this.raw.add_food(x, y);
  }

  /** Puts food on a random free cell, if there is one, and tells which. */
  scatterFood(): Cell | undefined {
    return unpack(this.raw.scatter_food()).at(0);
  }

  food(): Cell[] {
    return unpack(this.raw.food());
  }

  /** Takes the food or obstacle off a cell, if it has one. */
  clear(at: CellLike): void {
    const { x, y } = cell(at, "at");
    this.raw.clear(x, y);
  }

  /** Adds a snake whose body lies straight behind its head. */
  spawn(head: CellLike, heading: Heading, length: number): SnakeId {
    const { x, y } = cell(head, "head");
    return this.raw.spawn(x, y, direction(heading, "heading"), check.count(length, "length"));
  }

  /** Takes a snake off the board, and tells whether it was there. */
  remove(snake: SnakeId): boolean {
    return this.raw.remove(id(snake));
  }

  /** Every snake, oldest first. */
  ids(): SnakeId[] {
    return Array.from(this.raw.ids());
  }

  length(snake: SnakeId): number {
    return this.raw.length(id(snake));
  }

  heading(snake: SnakeId): Heading {
    return DIRECTIONS[this.raw.heading(id(snake))] as Heading;
  }

  /** A snake's cells from head to tail, as x, y, x, y... */
  cells(snake: SnakeId): Int32Array {
    return this.raw.cells(id(snake));
  }

  /** A snake's segments, from head to tail. */
  segments(snake: SnakeId): Segment[] {
    return readAll(this.raw.segments(id(snake)), (next) => ({
      x: next(),
      y: next(),
      wayIn: way(next()),
      wayOut: way(next()),
    }));
  }

  /** Sets the way that a snake's next step will go. */
  steer(snake: SnakeId, heading: Heading): void {
    this.raw.steer(id(snake), direction(heading, "heading"));
  }

  /** Swaps a snake's head and tail. */
  reverse(snake: SnakeId): void {
    this.raw.reverse(id(snake));
  }

  /** Makes a snake's tail stay where it is for so many more steps. */
  grow(snake: SnakeId, cells: number): void {
    this.raw.grow(id(snake), check.count(cells, "cells"));
  }

  /** Takes cells off a snake at once. The head always stays. */
  shrink(snake: SnakeId, cells: number): void {
    this.raw.shrink(id(snake), check.count(cells, "cells"));
  }

  /** Moves every snake a cell, all at once. */
  tick(): SnakeEvent[] {
    return readEvents(this.raw.tick());
  }

  /** Steers and moves one snake while the others stand still, as when speeds differ. */
  step(snake: SnakeId, heading: Heading): SnakeEvent | undefined {
    return readEvents(this.raw.step(id(snake), direction(heading, "heading"))).at(0);
  }
}

/** Plays a snake: it goes for food without shutting itself in. Keep one for each snake. */
export class SnakePilot extends Handle<wasm.SnakePilot> {
  readonly #board: SnakeBoard;
  readonly #snake: SnakeId;

  constructor(board: SnakeBoard, snake: SnakeId) {
    super(loader, "SnakePilot", () => new wasm.SnakePilot());
    this.#board = check.instance(SnakeBoard)(board, "board");
    this.#snake = id(snake);
  }

  /** The way to steer, unless every way collides. */
  choose(): Heading | undefined {
    return way(this.raw.choose(this.#board.raw, this.#snake) ?? -1) as Heading | undefined;
  }

  /** The ways after which the snake can still reach its own tail. */
  safeMoves(): Heading[] {
    return Array.from(this.raw.safe_moves(this.#board.raw, this.#snake), way) as Heading[];
  }
}
