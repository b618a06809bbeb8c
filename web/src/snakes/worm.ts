import * as wasm from "../../wasm/snakes.js";
import * as check from "../check.js";
import { point, rect, type PointLike, type Rect } from "../geometry.js";
import { Handle } from "../handle.js";
import { loader } from "./module.js";
import { edges } from "./snake.js";

export interface ArenaOptions {
  /** In pixels. */
  width: number;
  height: number;
  /** What lies past the sides: a `wall` unless given. */
  edges?: "wall" | "wrap";
}

const readArena = check.record({ width: check.amount, height: check.amount, edges });

/** The field in which any number of worms move, and the boxes that they avoid. */
export class Arena extends Handle<wasm.Arena> {
  constructor(options: ArenaOptions) {
    const { width, height, edges } = readArena(options, "options");
    super(loader, "Arena", () => new wasm.Arena(width, height, edges === 1));
  }

  /** Adds a box, and returns its id. */
  addObstacle(box: Rect): number {
    return this.raw.add_obstacle(rect(box, "box"));
  }

  /** Takes a box away, and tells whether it was there. */
  removeObstacle(id: number): boolean {
    return this.raw.remove_obstacle(check.count(id, "id"));
  }
}

export interface WormOptions {
  /** Where it starts: the middle of the arena unless given. */
  head?: PointLike;
  /** Decides how it wanders: 0 unless given. */
  seed?: number;
  /** The most dots that it grows to: 40 unless given. */
  length?: number;
  /** Pixels across a dot, and between two: 12 unless given. */
  dotSize?: number;
  /** The number of ways that it can face: 8 unless given. */
  bearings?: number;
  /** Changes of bearing, of which it draws one at each turn. */
  turns?: readonly number[];
  /** Changes of bearing to try first if that way is blocked. */
  escapes?: readonly number[];
}

/** How a worm's move ended. */
export type WormOutcome = "moved" | "arrived" | "blocked";

const place: check.Reader<Float32Array> = (value, name) =>
  Float32Array.from(value === undefined ? [] : Object.values(point(value, name)));

const changes: check.Reader<Int32Array> = (value, name) =>
  Int32Array.from(check.list(check.integer)(value, name));

const readWorm = check.record({
  head: place,
  seed: check.or(0, check.seed),
  length: check.optional(check.count),
  dotSize: check.optional(check.between(0.25, 4096)),
  bearings: check.optional(check.count),
  turns: check.optional(changes),
  escapes: check.optional(changes),
});

/**
 * A chain of dots, evenly spaced along the trail of its head.
 *
 * ```ts
 * const worm = new Worm(new Arena({ width: 500, height: 400, edges: "wrap" }));
 * worm.advance(120 * seconds);
 * const dots = worm.dots();
 * ```
 */
export class Worm extends Handle<wasm.Worm> {
  readonly #arena: Arena;

  constructor(arena: Arena, options: WormOptions = {}) {
    const { head, seed, length, dotSize, bearings, turns, escapes } = readWorm(options, "options");
    const { raw } = check.instance(Arena)(arena, "arena");
    const settings = new wasm.WormSettings(length, dotSize, bearings, turns, escapes);
    super(loader, "Worm", () => new wasm.Worm(raw, head, settings, seed));
    this.#arena = arena;
  }

  /** Turns and moves by one dot. */
  step(): WormOutcome {
    return this.raw.step(this.#arena.raw);
  }

  /** Moves by some pixels. Its course does not depend on the frame rate. */
  advance(distance: number): WormOutcome {
    return this.raw.advance(this.#arena.raw, check.amount(distance, "distance"));
  }

  /** Moves its head straight to a place, unless something is in between. */
  lead(head: PointLike): WormOutcome {
    const { x, y } = point(head, "head");
    return this.raw.lead(this.#arena.raw, x, y);
  }

  /** Makes it head for a point, or with `undefined` wander again. */
  setGoal(goal: PointLike | undefined): void {
    this.raw.set_goal(place(goal, "goal"));
  }

  /** Changes the most dots that it has. It shrinks at once, and grows as it moves. */
  setLength(dots: number): void {
    this.raw.set_length(check.whole(1, check.MAX_NUMBER)(dots, "dots"));
  }

  /**
   * Its dots from head to tail, a `share` of the way through its last move, as x, y, angle, x, y,
   * angle... An angle is in radians, clockwise from north.
   */
  dots(share = 1): Float32Array {
    return this.raw.dots(check.share(share, "share"));
  }

  /** What a point is on: its head, the dot of its body with this number, or nothing. */
  touch(at: PointLike): "head" | number | undefined {
    const { x, y } = point(at, "at");
    const part = this.raw.touch(x, y);
    return part === -1 ? "head" : part;
  }

  /** Whether any dot overlaps a box. */
  overlaps(box: Rect): boolean {
    return this.raw.overlaps(rect(box, "box"));
  }
}
