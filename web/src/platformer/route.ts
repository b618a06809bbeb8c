import * as wasm from "../../wasm/platformer.js";
import * as check from "../check.js";
import { point, rect, type Point, type PointLike, type Rect } from "../geometry.js";
import { readAll } from "../numbers.js";

const MOVES = [
  "jump",
  "fall",
  "drop",
  "climb",
  "air-jump",
  "wall-jump",
  "dash",
  "spring",
  "door",
  "ride",
] as const;

/** A kind of move that a link is made of. */
export type Move = (typeof MOVES)[number];

/** A point to stand at or below, or a box such as a coin's to touch, by a jump if need be. */
export type Goal = PointLike | { touch: Rect };

const goal: check.Reader<number[]> = (value, name) => {
  if (check.isObject(value) && "touch" in value) return [...rect(value.touch, `${name}.touch`)];
  const { x, y } = point(value, name);
  return [x, y, -1, -1];
};

export const readGoal: check.Reader<Float32Array> = (value, name) =>
  Float32Array.from(goal(value, name));

export const readGoals: check.Reader<Float32Array> = (value, name) =>
  Float32Array.from(check.list(goal)(value, name).flat());

/** What a route should avoid. None of it needs a new bake. */
export interface Preferences {
  forbid?: readonly Move[];
  /** Extra seconds to count for each link with a move. */
  prices?: Partial<Record<Move, number>>;
  /** Areas to keep out of, or with `seconds`, to count so much extra for entering. */
  avoid?: readonly (Rect & { seconds?: number })[];
  /** When to take links that need the physics to be exactly as baked: `last-resort` unless given. */
  fragile?: "last-resort" | "never" | "when-quicker";
  /** Go as near as possible to a goal that cannot be reached. */
  orNearest?: boolean;
}

/** One way from a platform to another. */
export interface Link {
  /** Places in `JumpGraph.platforms()`. An edit renumbers them. */
  from: number;
  to: number;
  moves: Move[];
  seconds: number;
  /** Whether it still lands when the physics are a little off. */
  dependable: boolean;
  /** Where the feet go, from take-off to landing. */
  points: Point[];
}

export const NO_ROUTE = [
  "start-blocked",
  "no-landing",
  "goal-off-map",
  "goal-blocked",
  "still-baking",
  "too-many-goals",
  "unreachable",
] as const;

/** Why there is no route. `no-landing` is a start in the air, with nowhere safe below. */
export type NoRoute = (typeof NO_ROUTE)[number];

/** What came of a search for a route. Between its links, the character walks or climbs. */
export interface Route {
  status: "complete" | "nearest" | NoRoute;
  /** An estimate, or `Infinity` if there is no route. */
  seconds: number;
  dependable: boolean;
  /** Where the feet end up, if there is a route. */
  end: Point | undefined;
  /** Which of the goals it is for, as a place in their list. */
  goal: number | undefined;
  links: Link[];
}

const move = check.oneOf(MOVES);
const readPreferences = check.record({
  forbid: check.or([], check.list(move)),
  prices: check.or([], check.entries),
  avoid: check.or(
    [],
    check.list((area, name) => ({
      box: rect(area, name),
      seconds: check.optional(check.amount)((area as { seconds: unknown }).seconds, "seconds"),
    })),
  ),
  fragile: check.or(0, check.oneOf(["last-resort", "never", "when-quicker"])),
  orNearest: check.or(false, check.flag),
});

export function toPreferences(preferences: Preferences = {}): wasm.Preferences {
  const { forbid, prices, avoid, fragile, orNearest } = readPreferences(preferences, "preferences");
  let all = new wasm.Preferences();
  for (const bit of forbid) all = all.avoid(bit);
  for (const [key, seconds] of prices) {
    all = all.avoid(move(key, "a key of prices"), check.amount(seconds, key));
  }
  for (const { box, seconds } of avoid) all = all.avoid_area(box, seconds);
  if (fragile > 0) all = fragile === 1 ? all.dependable_only() : all.daring();
  return orNearest ? all.or_nearest() : all;
}

export function readLine(next: () => number): Point[] {
  return Array.from({ length: next() }, () => ({ x: next(), y: next() }));
}

const toMoves = (bits: number): Move[] => MOVES.filter((_, bit) => bits & (1 << bit));

export function readLinks(numbers: Float32Array): Link[] {
  return readAll(numbers, (next) => ({
    from: next(),
    to: next(),
    moves: toMoves(next()),
    seconds: next(),
    dependable: next() === 1,
    points: readLine(next),
  }));
}

export function readRoute(numbers: Float32Array): Route {
  const [status, seconds, dependable, x, y, goal] = numbers;
  if (numbers.length === 1) {
    return {
      status: NO_ROUTE[status],
      seconds: Infinity,
      dependable: false,
      end: undefined,
      goal: undefined,
      links: [],
    };
  }
  return {
    status: status === 1 ? "complete" : "nearest",
    seconds,
    dependable: dependable === 1,
    end: { x, y },
    goal,
    links: readLinks(numbers.subarray(6)),
  };
}
