import * as check from "./check.js";

/** How a character steps across a grid. A step costs its length times the cost of the cell entered. */
export interface Movement {
  /** The number of directions: 8 unless given. */
  moves?: 4 | 8;
  /** Whether a diagonal may pass no wall (`never`, the default), one, or squeeze between two. */
  corners?: "never" | "one" | "always";
  /** The length of a diagonal: the square root of 2 unless given, or 1 as in most roguelikes. */
  diagonal?: "root2" | "one";
  /** The side of its square body, from 1 to 32 cells. Its cell is the body's top left. */
  size?: number;
}

/** A movement rule, and what ground costs this one character. */
export interface Walker extends Movement {
  /** Its own cost for each of the grid's costs, where 0 is a wall: `{ 5: 1, 9: 0 }`. */
  prices?: Readonly<Record<number, number>>;
}

export const MOVEMENT = {
  moves: check.or(0, check.oneOf([8, 4])),
  diagonal: check.or(0, check.oneOf(["root2", "one"])),
  corners: check.or(0, check.oneOf(["never", "one", "always"])),
  size: check.or(1, check.whole(1, 32)),
};

const prices: check.Reader<Uint8Array> = (value, name) => {
  const table = new Uint8Array(256).map((_, cost) => cost);
  for (const [cost, price] of check.entries(value, name)) {
    const key = /^\d+$/.test(cost) ? Number(cost) : cost;
    table[check.byte(key, `a key of ${name}`)] = check.byte(price, `${name}[${cost}]`);
  }
  return table;
};

export const WALKER = { ...MOVEMENT, prices: check.optional(prices) };

/** A rule as the bits that `grid.rs` unpacks. */
export function pack(rule: Record<keyof Movement, number>): number {
  return rule.moves | (rule.diagonal << 1) | (rule.corners << 2) | (rule.size << 4);
}
