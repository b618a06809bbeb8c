import * as wasm from "../../wasm/platformer.js";
import * as check from "../check.js";
import { camel, snake } from "../keys.js";
import { loader } from "./module.js";

/**
 * A platformer character, in pixels and seconds: the keys of a character file, in camel case. Give
 * either `gravity` and `jumpSpeed`, or `jumpHeight` and `timeToApex`.
 */
export interface Character {
  width: number;
  height: number;
  runSpeed: number;
  /** Ticks a second: 60 unless given. */
  tickRate?: number;
  /** Toward the wanted speed, on the ground. Without it, the change is instant. */
  acceleration?: number;
  /** The same in the air, where 0 is no control. */
  airAcceleration?: number;
  gravity?: number;
  /** The upward speed at take-off. */
  jumpSpeed?: number;
  jumpHeight?: number;
  timeToApex?: number;
  maxFallSpeed?: number;
  /** Multiplies upward speed once, when jump is let go. Without it, every jump is full. */
  jumpCut?: number;
  /** How long after leaving a ledge a jump still works. */
  coyoteTime?: number;
  /** How long before a landing a press of jump still counts. */
  jumpBuffer?: number;
  /** The speed on ladders and ropes. Without it, it cannot climb. */
  climbSpeed?: number;
  airJumps?: number;
  wallSlideSpeed?: number;
  /** `lock` is how long left and right are ignored afterwards. */
  wallJump?: { speedX: number; speedY: number; lock?: number };
  dash?: { speed: number; duration: number };
  /** The greatest drop that it survives. */
  safeFall?: number;
  /** The highest lip that it walks over. */
  stepHeight?: number;
  /** The steepest ground that it walks on, as rise over run. */
  maxSlope?: number;
}

/** A character that Wayfare has built in. It is scaled to the terrain's tiles. */
export type CharacterName = "hero" | "walker" | "heavy" | "ninja";

function toKeys(character: unknown, name: string): wasm.Keys {
  const keys = new wasm.Keys();
  for (const [key, value] of check.entries(character, name)) {
    if (value === undefined) continue;
    const read = key === "airJumps" ? check.byte : check.real;
    const isTable = key === "wallJump" || key === "dash";
    keys.insert(snake(key), isTable ? toKeys(value, key) : new wasm.Keys(read(value, key)));
  }
  return keys;
}

/** Hands a character over under the keys of a file. An error names them as callers spell them. */
export function withCharacter<T>(character: Character, use: (keys: wasm.Keys) => T): T {
  const keys = toKeys(character, "character");
  try {
    return use(keys);
  } catch (cause) {
    throw new RangeError((cause as Error).message.replace(/`\S+`/g, camel), { cause });
  }
}

/** A built-in character, sized for some tiles, as a start for your own. */
export function builtInCharacter(name: CharacterName, tileSize = 16): Character {
  loader.ready();
  const size = check.between(1, check.MAX_NUMBER)(tileSize, "tileSize");
  const character: Record<string, number | object> = {};
  for (const line of wasm.built_in_character(check.text(name, "name"), size).trim().split("\n")) {
    const [path, number] = line.split(" ");
    const [key, inner] = path.split(".");
    character[key] = inner ? { ...(character[key] as object), [inner]: +number } : +number;
  }
  return character as unknown as Character;
}
