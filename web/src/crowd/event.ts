import type { Cell } from "../geometry.js";
import { readAll } from "../numbers.js";
import type { AgentId } from "./agent.js";

export const STATUSES = [
  "idle",
  "planning",
  "moving",
  "arrived",
  "settled",
  "caught",
  "stuck",
] as const;

/** How things stand with an agent. `settled` is as near a shared goal as the others let it. */
export type AgentStatus = (typeof STATUSES)[number];

export const REASONS = [
  "no-path",
  "goal-off-map",
  "goal-blocked",
  "jammed",
  "looping",
  "target-gone",
] as const;

/** Why an agent cannot get there. It goes on by itself once it can. */
export type StuckReason = (typeof REASONS)[number];

/** What an agent did with a tick. Each gets exactly one. */
export type Step =
  /** It took a step. If it was `pushed`, that was only to make way. */
  | { type: "moved"; agent: AgentId; from: Cell; to: Cell; pushed: boolean }
  /** It had no wish to move, or walls left it no way. */
  | { type: "waited" | "blocked"; agent: AgentId }
  /** Another was in the way. A chaser beside its target bumps it each time it acts. */
  | { type: "bumped"; agent: AgentId; other: AgentId };

/** A change in how things stand with an agent. It is reported once. */
export type CrowdEvent =
  | { type: "arrived" | "settled"; agent: AgentId }
  | { type: "caught" | "spotted" | "lost"; agent: AgentId; target: AgentId }
  | { type: "stuck"; agent: AgentId; reason: StuckReason };

const TYPES = [
  "moved",
  "waited",
  "blocked",
  "bumped",
  "arrived",
  "settled",
  "caught",
  "spotted",
  "lost",
  "stuck",
] as const;

const readCell = (next: () => number): Cell => ({ x: next() | 0, y: next() | 0 });

/** Reads what `event.rs` wrote. */
export function readEvents(numbers: Float64Array): (Step | CrowdEvent)[] {
  return readAll(numbers, (next): Step | CrowdEvent => {
    const type = TYPES[next()];
    const agent = next();
    switch (type) {
      case "moved":
        return { type, agent, from: readCell(next), to: readCell(next), pushed: next() === 1 };
      case "bumped":
        return { type, agent, other: next() };
      case "caught":
      case "spotted":
      case "lost":
        return { type, agent, target: next() };
      case "stuck":
        return { type, agent, reason: REASONS[next()] };
      default:
        return { type, agent };
    }
  });
}
