import * as wasm from "../../wasm/top-down.js";
import * as check from "../check.js";
import { cell, cells, type CellLike, type Cells } from "../geometry.js";
import { pack, WALKER, type Walker } from "../movement.js";

/** Names an agent of one crowd. Once that agent is removed, it names nobody. */
export type AgentId = number;

/** An agent of the same crowd, wherever it goes, or a fixed cell. */
export type Target = AgentId | CellLike;

/** What an agent does on each tick. */
export type Behaviour =
  /** Stands wherever it is, or is pushed to. */
  | { type: "idle" }
  /** Stands where it is, and comes back after making way. */
  | { type: "hold" }
  /** Moves only when steered or placed, and is never pushed: the player. */
  | { type: "manual" }
  /** Steps -1, 0 or 1 on each axis at random. */
  | { type: "drift" }
  /** Walks to one random cell after another, perhaps only near where it began. */
  | { type: "wander"; radius?: number }
  /** Takes a cheapest path to a cell, and stays there. */
  | { type: "go-to"; cell: CellLike }
  /** The same, to whichever cell is cheapest to reach. */
  | { type: "go-to-any"; cells: Cells }
  /** Visits cells in turn, for ever. */
  | { type: "patrol"; cells: Cells }
  /** Takes a cheapest path until it touches its target. */
  | { type: "chase"; target: Target }
  /** Takes the first free step toward its target. With `fallBack` it searches once it loops. */
  | { type: "greedy"; target: Target; order?: "turn" | "mirror"; fallBack?: boolean }
  /** Runs for open ground until the walk from its target costs `range`. */
  | { type: "flee"; target: Target; range: number }
  /** Stays from `near` to `far` steps from its target. */
  | { type: "keep-distance"; target: Target; near: number; far: number };

/** What an agent is like. */
export interface AgentOptions extends Walker {
  /** Steps a tick, from 0 to 1 (the default). */
  speed?: number;
  /** The probability that it acts on a tick: 1 unless given. */
  chance?: number;
  /** Whether a step takes time in proportion to its cost. */
  slowedByCost?: boolean;
  /** Whether others may never push it. */
  immovable?: boolean;
  /** How many cells it sees. Without it, it always knows where its target is. */
  sight?: number;
}

export const agentId = check.whole(0, 2 ** 52 - 1);

const target: check.Reader<Float64Array> = (value, name) => {
  if (typeof value === "number") return Float64Array.of(agentId(value, name));
  const { x, y } = cell(value, name);
  return Float64Array.of(x, y);
};

function kind<T extends object>(
  readers: { [K in keyof T]: check.Reader<T[K]> },
  create: (read: T) => wasm.Behaviour,
): check.Reader<wasm.Behaviour> {
  const read = check.record<T>({ type: check.text, ...readers });
  return (value, name) => create(read(value, name));
}

const KINDS: Record<Behaviour["type"], check.Reader<wasm.Behaviour>> = {
  idle: kind({}, () => wasm.Behaviour.idle()),
  hold: kind({}, () => wasm.Behaviour.hold()),
  manual: kind({}, () => wasm.Behaviour.manual()),
  drift: kind({}, () => wasm.Behaviour.drift()),
  wander: kind({ radius: check.optional(check.count) }, (it) => wasm.Behaviour.wander(it.radius)),
  "go-to": kind({ cell }, (it) => wasm.Behaviour.go_to(it.cell.x, it.cell.y)),
  "go-to-any": kind({ cells }, (it) => wasm.Behaviour.go_to_any(it.cells)),
  patrol: kind({ cells }, (it) => wasm.Behaviour.patrol(it.cells)),
  chase: kind({ target }, (it) => wasm.Behaviour.chase(it.target)),
  greedy: kind(
    {
      target,
      order: check.or(0, check.oneOf(["turn", "mirror"])),
      fallBack: check.or(false, check.flag),
    },
    (it) => wasm.Behaviour.greedy(it.target, it.order === 1, it.fallBack),
  ),
  flee: kind({ target, range: check.limit }, (it) => wasm.Behaviour.flee(it.target, it.range)),
  "keep-distance": kind({ target, near: check.count, far: check.limit }, (it) =>
    wasm.Behaviour.keep_distance(it.target, it.near, it.far),
  ),
};
const [readType, READERS] = [check.oneOf(Object.keys(KINDS)), Object.values(KINDS)];

export function toBehaviour(behaviour: unknown): wasm.Behaviour {
  if (!check.isObject(behaviour)) {
    throw check.wrongType("behaviour", 'an object such as { type: "wander" }', behaviour);
  }
  return READERS[readType(behaviour.type, "behaviour.type")](behaviour, "behaviour");
}

const readOptions = check.record({
  ...WALKER,
  speed: check.or(1, check.share),
  chance: check.or(1, check.share),
  slowedByCost: check.or(false, check.flag),
  immovable: check.or(false, check.flag),
  sight: check.optional(check.limit),
});

export function toAgent(behaviour: Behaviour, options: AgentOptions = {}): wasm.Agent {
  const read = readOptions(options, "options");
  const agent = new wasm.Agent(toBehaviour(behaviour), pack(read), read.prices);
  agent.set_habits(read.speed, read.chance, read.slowedByCost, read.immovable, read.sight);
  return agent;
}
