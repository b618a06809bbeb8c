import * as wasm from "../../wasm/platformer.js";
import * as check from "../check.js";
import { Handle } from "../handle.js";
import { loader } from "./module.js";
import { readGraph, type JumpGraph } from "./graph.js";
import { sight, type Observed } from "./observed.js";
import {
  NO_ROUTE,
  readGoal,
  readGoals,
  readLinks,
  toPreferences,
  type Goal,
  type Link,
  type NoRoute,
  type Preferences,
} from "./route.js";

/**
 * What a pilot is doing. `at-door` waits for the game to take it through, `nearest` stands as near
 * as it can get, and `stuck` has a route that does not work in the game's own physics.
 */
export type PilotStatus =
  "idle" | "moving" | "at-door" | "arrived" | "nearest" | "no-route" | "stuck" | "dead";

/**
 * Drives one character: told where it is each frame, it answers with the `Buttons` to hold. Any
 * order may be repeated every frame.
 *
 * ```ts
 * const pilot = new Pilot(graph);
 * pilot.goTo(exit);
 * const buttons = pilot.tick({ position: feet, velocity, contact: "floor" }, 1 / 60);
 * ```
 */
export class Pilot extends Handle<wasm.Pilot> {
  readonly #graph: JumpGraph;

  constructor(graph: JumpGraph, preferences?: Preferences) {
    super(loader, "Pilot", () => new wasm.Pilot());
    this.#graph = readGraph(graph, "graph");
    if (preferences !== undefined) this.setPreferences(preferences);
  }

  get status(): PilotStatus {
    return this.raw.status();
  }

  /** Why its status is `no-route`, if it is. */
  get reason(): NoRoute | undefined {
    const reason = this.raw.reason();
    return reason === undefined ? undefined : NO_ROUTE[reason];
  }

  /** The id of the door's shape, if its status is `at-door`. */
  get door(): number | undefined {
    return this.raw.door(this.#graph.raw);
  }

  /** The links that it has still to take, the next one first. */
  links(): Link[] {
    return readLinks(this.raw.links(this.#graph.raw));
  }

  setPreferences(preferences: Preferences): void {
    this.raw.set_preferences(toPreferences(preferences));
  }

  /** Goes to a goal. */
  goTo(goal: Goal): void {
    this.raw.go_to_any(readGoal(goal, "goal"));
  }

  /** Goes to whichever goal is best to go to. */
  goToAny(goals: readonly Goal[]): void {
    this.raw.go_to_any(readGoals(goals, "goals"));
  }

  /** Goes after a character. Call it each frame with what is seen of the target. */
  chase(target: Observed): void {
    sight(this.#graph.raw, target, "target");
    this.raw.chase(this.#graph.raw);
  }

  /** Like `chase`, but stops within some pixels of the target. */
  follow(target: Observed, distance: number): void {
    sight(this.#graph.raw, target, "target");
    this.raw.follow(this.#graph.raw, check.amount(distance, "distance"));
  }

  /** Visits goals in turn, for ever. */
  patrol(stops: readonly Goal[]): void {
    this.raw.patrol(readGoals(stops, "stops"));
  }

  /** Wanders between random platforms that it can come back from. */
  roam(seed = 0): void {
    this.raw.roam(check.seed(seed, "seed"));
  }

  /** Comes to rest as soon as it safely can. */
  stop(): void {
    this.raw.stop();
  }

  /** The `Buttons` to hold for the coming frame, which lasts `seconds`. */
  tick(observed: Observed, seconds: number): number {
    const graph = this.#graph.raw;
    sight(graph, observed, "observed");
    return this.raw.tick(graph, check.amount(seconds, "seconds"));
  }
}
