import * as wasm from "../../wasm/platformer.js";
import * as check from "../check.js";
import { cell, unpack } from "../geometry.js";
import type { CellLike, Point, Rect } from "../geometry.js";
import { Handle } from "../handle.js";
import { loader } from "./module.js";
import { readAll } from "../numbers.js";
import {
  builtInCharacter,
  withCharacter,
  type Character,
  type CharacterName,
} from "./character.js";
import { sightStart, type Start } from "./observed.js";
import {
  readGoal,
  readGoals,
  readLine,
  readLinks,
  readRoute,
  toPreferences,
  type Goal,
  type Link,
  type Preferences,
  type Route,
} from "./route.js";
import { ALL_TILES, mover, shape, toTerrain } from "./terrain.js";
import type { Mover, Shape, TerrainData } from "./terrain.js";

export interface JumpGraphOptions {
  /** Leaves all baking, after edits too, to `work`, so that it can be spread over frames. */
  gradual?: boolean;
}

const KINDS = ["floor", "ladder", "rope", "moving"] as const;

/** A stretch where the whole body fits and can stay put. */
export interface Platform {
  kind: (typeof KINDS)[number];
  /** The line of the feet. A moving platform's is where it is at time 0. */
  points: Point[];
}

function create(data: TerrainData, character: Character | CharacterName): wasm.JumpGraph {
  const { terrain, tileSize } = toTerrain(data);
  const given = typeof character === "string" ? builtInCharacter(character, tileSize) : character;
  return withCharacter(given, (keys) => new wasm.JumpGraph(terrain, keys));
}

const readOptions = check.record({ gradual: check.or(false, check.flag) });
const tile = check.whole(0, ALL_TILES);

/**
 * The platforms of a level and the links between them, for one kind of character. Any number of
 * pilots share it, and they notice its edits by themselves.
 *
 * ```ts
 * const graph = new JumpGraph({ rows: ["......", "......", "##..##"] }, "hero");
 * const route = graph.route(graph.feetIn([0, 1]), graph.feetIn([5, 1]));
 * ```
 */
export class JumpGraph extends Handle<wasm.JumpGraph> {
  readonly #gradual: boolean;

  constructor(
    terrain: TerrainData,
    character: Character | CharacterName,
    options: JumpGraphOptions = {},
  ) {
    const { gradual } = readOptions(options, "options");
    super(loader, "JumpGraph", () => create(terrain, character));
    this.#gradual = gradual;
    this.#baked(undefined);
  }

  /** Bakes on for about `budget` simulated ticks, and tells whether the graph is whole. */
  work(budget: number): boolean {
    return this.raw.work(check.limit(budget, "budget"));
  }

  /** Roughly how much of the bake is done, from 0 to 1. */
  get progress(): number {
    return this.raw.progress();
  }

  /** The middle of a cell's bottom, where a character that stands in it has its feet. */
  feetIn(at: CellLike): Point {
    const { x, y } = cell(at, "at");
    return unpack(this.raw.feet_in(x, y))[0];
  }

  /** Puts some kinds of `Tile` in a cell. */
  setTile(at: CellLike, kinds: number): void {
    const { x, y } = cell(at, "at");
    this.raw.set_tile(x, y, tile(kinds, "kinds"));
    this.#baked(undefined);
  }

  /** Adds a shape and returns its id. The terrain's first shapes have the ids 0, 1, 2... */
  addShape(added: Shape): number {
    return this.#baked(this.raw.add_shape(shape(added, "shape")));
  }

  /** Takes a shape away, and tells whether it was there. */
  removeShape(id: number): boolean {
    return this.#baked(this.raw.remove_shape(check.count(id, "id")));
  }

  /** Adds a moving platform and returns its id. The terrain's first have the ids 0, 1, 2... */
  addMover(added: Mover): number {
    return this.#baked(this.raw.add_mover(mover(added, "mover")));
  }

  /** Takes a moving platform away, and tells whether it was there. */
  removeMover(id: number): boolean {
    return this.#baked(this.raw.remove_mover(check.count(id, "id")));
  }

  /** Where a moving platform is at a time, unless it has been removed. */
  moverAt(id: number, time: number): Rect | undefined {
    const box = this.raw.mover_at(check.count(id, "id"), check.real(time, "time"));
    return box && { x: box[0], y: box[1], width: box[2], height: box[3] };
  }

  platforms(): Platform[] {
    return readAll(this.raw.platforms(), (next) => ({
      kind: KINDS[next()],
      points: readLine(next),
    }));
  }

  links(): Link[] {
    return readLinks(this.raw.links());
  }

  /** The quickest dependable route to a goal. */
  route(from: Start, to: Goal, preferences?: Preferences): Route {
    return this.#route(from, readGoal(to, "to"), preferences);
  }

  /** The route to whichever goal is best to go to. */
  routeToAny(from: Start, goals: readonly Goal[], preferences?: Preferences): Route {
    return this.#route(from, readGoals(goals, "goals"), preferences);
  }

  /**
   * Limits what this graph's pilots plan until the next call, by default to about a millisecond.
   * Those left over wait their turn. Call it once a frame if hundreds may get orders at once.
   */
  beginFrame(budget?: number): void {
    this.raw.begin_frame(check.optional(check.limit)(budget, "budget"));
  }

  /** The cells that it can come to stand in, as x, y, x, y... It throws if it cannot start. */
  reach(from: Start, preferences?: Preferences): Int32Array {
    const wishes = toPreferences(preferences);
    sightStart(this.raw, from, "from");
    return this.raw.reach(wishes);
  }

  #route(from: Start, goals: Float32Array, preferences?: Preferences): Route {
    const wishes = toPreferences(preferences);
    sightStart(this.raw, from, "from");
    return readRoute(this.raw.route(goals, wishes));
  }

  #baked<T>(outcome: T): T {
    let isDone = this.#gradual;
    while (!isDone) isDone = this.work(Infinity);
    return outcome;
  }
}

export const readGraph = check.instance(JumpGraph);
