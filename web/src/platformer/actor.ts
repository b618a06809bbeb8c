import * as wasm from "../../wasm/platformer.js";
import * as check from "../check.js";
import type { Point } from "../geometry.js";
import { Handle } from "../handle.js";
import { loader } from "./module.js";
import { readGraph, type JumpGraph } from "./graph.js";
import { readObserved, sightStart, type Observed, type Start } from "./observed.js";

const readButtons = check.whole(0, 63);

/** A body that Wayfare's own physics move, for games that have none. The player can be one too. */
export class Actor extends Handle<wasm.Actor> {
  readonly #graph: JumpGraph;

  /** A body of the graph's character, in the graph's terrain. */
  constructor(graph: JumpGraph, start: Start) {
    super(loader, "Actor", () => {
      sightStart(readGraph(graph, "graph").raw, start, "start");
      return new wasm.Actor(graph.raw);
    });
    this.#graph = graph;
  }

  /** Runs one tick, at the character's `tickRate`, with some `Buttons` held. */
  step(buttons: number): void {
    this.raw.step(this.#graph.raw, readButtons(buttons, "buttons"));
  }

  /** Where it is and how it is moving: what to draw, and what to tell a pilot. */
  observed(): Required<Observed<Point>> {
    return readObserved(this.raw.observed());
  }

  /** Shoves or respawns it. Its clock runs on, unless `start` has a `time`. */
  place(start: Start): void {
    sightStart(this.#graph.raw, start, "start", this.observed().time);
    this.raw.place(this.#graph.raw);
  }
}
