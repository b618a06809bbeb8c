import * as wasm from "../../wasm/top-down.js";
import * as check from "../check.js";
import { cell, direction, unpack } from "../geometry.js";
import type { Cell, CellLike, Direction, Point } from "../geometry.js";
import { readGrid, type Grid } from "../grid.js";
import { Handle } from "../handle.js";
import { loader } from "../module.js";
import { agentId, toAgent, toBehaviour } from "./agent.js";
import type { AgentId, AgentOptions, Behaviour } from "./agent.js";
import { readEvents, REASONS, STATUSES } from "./event.js";
import type { AgentStatus, CrowdEvent, Step, StuckReason } from "./event.js";

export interface CrowdOptions {
  /** Decides all that is left to chance: 0 unless given. */
  seed?: number;
  /**
   * The most work that a tick spends on finding routes. The default keeps that to a few
   * milliseconds, and with `Infinity` all are found at once.
   */
  budget?: number;
}

const readOptions = check.record({
  seed: check.or(0, check.seed),
  budget: check.optional(check.limit),
});

/**
 * Agents that share a grid, and step across it together without colliding.
 *
 * ```ts
 * const crowd = new Crowd(grid);
 * const player = crowd.spawn([1, 1], { type: "manual" });
 * crowd.scatter(20, { type: "chase", target: player }, { speed: 0.5 });
 * for (const event of crowd.tick()) console.log(event.type, event.agent);
 * ```
 */
export class Crowd extends Handle<wasm.Crowd> {
  readonly #grid: Grid;

  constructor(grid: Grid, options: CrowdOptions = {}) {
    const { seed, budget } = readOptions(options, "options");
    super(loader, "Crowd", () => new wasm.Crowd(seed, budget));
    this.#grid = readGrid(grid, "grid");
  }

  /** The number of agents. */
  get size(): number {
    return this.raw.count();
  }

  /** Adds an agent. It throws if the body would overlap a wall or another agent. */
  spawn(at: CellLike, behaviour: Behaviour, options?: AgentOptions): AgentId {
    const { x, y } = cell(at, "at");
    return this.raw.spawn(this.#grid.raw, x, y, toAgent(behaviour, options));
  }

  /** Adds agents on random free cells. If there is too little room it throws, and adds none. */
  scatter(count: number, behaviour: Behaviour, options?: AgentOptions): Float64Array {
    const wanted = check.count(count, "count");
    return this.raw.scatter(this.#grid.raw, wanted, toAgent(behaviour, options));
  }

  /** Takes an agent out, and tells whether it was there. */
  remove(agent: AgentId): boolean {
    return this.raw.remove(agentId(agent, "agent"));
  }

  /** Puts an agent on any free cell at once. */
  place(agent: AgentId, at: CellLike): void {
    const { x, y } = cell(at, "at");
    this.raw.place(this.#grid.raw, agentId(agent, "agent"), x, y);
  }

  /** Gives an agent another behaviour. Giving it the one that it has changes nothing. */
  setBehaviour(agent: AgentId, behaviour: Behaviour): void {
    this.raw.set_behaviour(agentId(agent, "agent"), toBehaviour(behaviour));
  }

  /** Changes an agent's speed, from 0 to 1. Its position does not jump. */
  setSpeed(agent: AgentId, speed: number): void {
    this.raw.set_speed(agentId(agent, "agent"), check.real(speed, "speed"));
  }

  /** Replaces an agent's behaviour and all of its options. */
  setAgent(agent: AgentId, behaviour: Behaviour, options: AgentOptions): void {
    this.raw.set_agent(this.#grid.raw, agentId(agent, "agent"), toAgent(behaviour, options));
  }

  /** Chooses an agent's next step. It moves before all the others, and pushes nobody. */
  steer(agent: AgentId, way: Direction): void {
    this.raw.steer(agentId(agent, "agent"), direction(way, "way"));
  }

  /** Moves every agent by at most one step, and tells what changed for whom. */
  tick(): CrowdEvent[] {
    this.raw.tick(this.#grid.raw);
    return readEvents(this.raw.events(false)) as CrowdEvent[];
  }

  /** What each agent did with the last tick. To draw a large crowd, `positions` is far cheaper. */
  steps(): Step[] {
    return readEvents(this.raw.events(true)) as Step[];
  }

  has(agent: AgentId): boolean {
    return this.raw.has(agentId(agent, "agent"));
  }

  /** Who stands on a cell, with any part of its body. */
  occupant(where: CellLike): AgentId | undefined {
    const { x, y } = cell(where, "where");
    return this.raw.occupant(x, y);
  }

  /** An agent's cell, or the top left of a large one. */
  cell(agent: AgentId): Cell {
    return unpack(this.raw.cell(agentId(agent, "agent")))[0];
  }

  /** Where to draw an agent's middle, in cells, a `share` of the way to the next tick. */
  position(agent: AgentId, share = 1): Point {
    return unpack(this.raw.position(agentId(agent, "agent"), check.share(share, "share")))[0];
  }

  status(agent: AgentId): AgentStatus {
    return STATUSES[this.raw.status(agentId(agent, "agent"))];
  }

  /** Why an agent is stuck, if it is. */
  stuckReason(agent: AgentId): StuckReason | undefined {
    const reason = this.raw.stuck_reason(agentId(agent, "agent"));
    return reason === undefined ? undefined : REASONS[reason];
  }

  /** Every agent, in the order that `cells` and `positions` use. */
  ids(): Float64Array {
    return this.raw.ids();
  }

  /** Every agent's cell, as x, y, x, y... */
  cells(): Int32Array {
    return this.raw.cells();
  }

  /** Every agent's `position`, as x, y, x, y... */
  positions(share = 1): Float32Array {
    return this.raw.positions(check.share(share, "share"));
  }
}
