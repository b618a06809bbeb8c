import type * as wasm from "../../wasm/platformer.js";
import * as check from "../check.js";
import { point, type Point, type PointLike } from "../geometry.js";
import { loader } from "./module.js";
import { place } from "../numbers.js";

/** The buttons held during a tick, as bits: `buttons & Buttons.Jump`. */
export const Buttons = { Left: 1, Right: 2, Up: 4, Down: 8, Jump: 16, Dash: 32 } as const;

const CONTACTS = ["air", "floor", "wall", "ladder", "rope", "dead"] as const;

/** What a character is in touch with. `wall` is one that it can slide down or jump off. */
export type Contact = (typeof CONTACTS)[number];

/** What a game tells a pilot each frame. */
export interface Observed<Vector extends PointLike = PointLike> {
  /** The middle of the feet. */
  position: Vector;
  velocity: Vector;
  contact: Contact;
  /** The seconds since the moving platforms set off. Only a level that has some needs it. */
  time?: number;
}

const contact = check.oneOf(CONTACTS);

/** Writes an observation where the graph's next call will read it. */
export function sight(graph: wasm.JumpGraph, seen: unknown, name: string, now = 0): void {
  if (!check.isObject(seen)) throw check.wrongType(name, "{ position, velocity, contact }", seen);
  const position = point(seen.position, "position");
  const velocity = point(seen.velocity, "velocity");
  const touching = contact(seen.contact, "contact");
  const time = seen.time === undefined ? now : check.real(seen.time, "time");
  const at = place(graph.sighting());
  const numbers = loader.doubles();
  numbers[at] = position.x;
  numbers[at + 1] = position.y;
  numbers[at + 2] = velocity.x;
  numbers[at + 3] = velocity.y;
  numbers[at + 4] = touching;
  numbers[at + 5] = time;
}

/** The feet of a character at rest, or all that is observed of one. */
export type Start = PointLike | Observed;

export function sightStart(graph: wasm.JumpGraph, start: Start, name: string, now = 0): void {
  const isObserved = check.isObject(start) && "contact" in start;
  const atRest = (): Observed => ({
    position: point(start, name),
    velocity: [0, 0],
    contact: "air",
  });
  sight(graph, isObserved ? start : atRest(), name, now);
}

export function readObserved(address: number): Required<Observed<Point>> {
  const at = place(address);
  const numbers = loader.doubles();
  return {
    position: { x: numbers[at], y: numbers[at + 1] },
    velocity: { x: numbers[at + 2], y: numbers[at + 3] },
    contact: CONTACTS[numbers[at + 4] | 0],
    time: numbers[at + 5],
  };
}
