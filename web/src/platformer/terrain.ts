import * as wasm from "../../wasm/platformer.js";
import * as check from "../check.js";
import { point, points, rect, type PointLike, type Rect } from "../geometry.js";

/** What fills a square of a side-view level. Kinds combine with `|`. */
export const Tile = {
  Empty: 0,
  Solid: 1,
  /** Can be stood on, jumped up through and dropped down through. */
  OneWay: 2,
  Ladder: 4,
  Rope: 8,
  /** Fatal to touch. */
  Hazard: 16,
  /** Ground that rises to the right. */
  SlopeUp: 32,
  SlopeDown: 64,
} as const;

export const ALL_TILES = 127;

/** What lies beyond a side of the level. */
export type Edge = "wall" | "open" | "fatal";

/** What a shape does to a body. */
export type Material =
  | { material: "solid" | "one-way" | "ladder" | "rope" | "hazard" }
  /** Throws a body. An `x` of 0 leaves its sideways speed alone. */
  | { material: "spring"; velocity: PointLike }
  /** One of the game's own links, to where the feet `exit`. Unless `automatic`, it takes Up. */
  | { material: "door"; exit: PointLike; seconds?: number; automatic?: boolean };

/** A part of a level that need not keep to the tiles, in pixels. */
export type Shape = Material &
  ({ rect: Rect } | { polygon: readonly PointLike[] } | { polyline: readonly PointLike[] });

/** A one-way platform that fills `rect` at time 0, visits `offsets` from there, and comes back. */
export interface Mover {
  rect: Rect;
  offsets: readonly PointLike[];
  /** Pixels a second. */
  speed: number;
  /** The seconds that it rests at each stop. */
  pause?: number;
}

/** What a terrain may have besides its tiles. */
export interface TerrainParts {
  /** The side of a tile: 16 pixels unless given. */
  tileSize?: number;
  /** Unless given, there are walls left and right, open sky and a fatal drop. */
  edges?: { left?: Edge; right?: Edge; top?: Edge; bottom?: Edge };
  shapes?: readonly Shape[];
  movers?: readonly Mover[];
}

/**
 * A side-view level: a `Tile` for each cell, or else `rows` in the symbols `#=H-^/\.` of a text
 * level, where spaces and letters are empty. A level from `wayfare/levels` gives one.
 */
export type TerrainData = TerrainParts &
  ({ width: number; height: number; tiles?: check.CellValues } | { rows: readonly string[] });

const MATERIALS = ["solid", "one-way", "ladder", "rope", "hazard", "spring", "door"];

const readShape = check.record({
  rect: check.optional(rect),
  polygon: check.optional(points),
  polyline: check.optional(points),
  material: check.oneOf(MATERIALS),
  velocity: (value) => value,
  exit: (value) => value,
  seconds: check.or(0, check.amount),
  automatic: check.or(false, check.flag),
});

export const shape: check.Reader<wasm.Shape> = (value, name) => {
  const read = readShape(value, name);
  const outlines = [read.rect, read.polygon, read.polyline];
  const given = outlines.filter((outline) => outline !== undefined);
  if (given.length !== 1) {
    throw new TypeError(`\`${name}\` must have one of \`rect\`, \`polygon\` and \`polyline\``);
  }
  const key = ({ spring: "velocity", door: "exit" } as const)[MATERIALS[read.material]];
  const { x, y } = key ? point(read[key], key) : { x: 0, y: 0 };
  const outline = outlines.indexOf(given[0]);
  return new wasm.Shape(outline, given[0], read.material, x, y, read.seconds, read.automatic);
};

const readMover = check.record({
  rect,
  offsets: points,
  speed: check.amount,
  pause: check.or(0, check.amount),
});

export const mover: check.Reader<wasm.MovingPlatform> = (value, name) => {
  const read = readMover(value, name);
  return new wasm.MovingPlatform(read.rect, read.offsets, read.speed, read.pause);
};

const edge = check.oneOf(["wall", "open", "fatal"]);
const readEdges = check.record({
  left: check.or(0, edge),
  right: check.or(0, edge),
  top: check.or(1, edge),
  bottom: check.or(2, edge),
});

const readTerrain = check.record({
  width: (value) => value,
  height: (value) => value,
  tiles: (value) => value,
  rows: check.optional(check.list(check.text)),
  tileSize: check.or(16, check.amount),
  edges: (value = {}, name) => readEdges(value, name),
  shapes: check.or([], check.list(shape)),
  movers: check.or([], check.list(mover)),
});

function fromRows(rows: string[]): { width: number; height: number; tiles: check.CellValues } {
  const symbols = rows.map((row) => Array.from(row));
  const tiles = (x: number, y: number): number => {
    const symbol = symbols[y].at(x) ?? " ";
    const tile = wasm.tile_of_symbol(symbol.codePointAt(0) ?? 0);
    if (tile !== undefined) return tile;
    if (/\p{L}/u.test(symbol)) return Tile.Empty;
    throw check.wrongType(`rows[${y}][${x}]`, "one of #=H-^/\\. or a space or a letter", symbol);
  };
  const width = symbols.reduce((most, row) => Math.max(most, row.length), 0);
  return { width, height: rows.length, tiles };
}

export function toTerrain(data: TerrainData): { terrain: wasm.Terrain; tileSize: number } {
  const { rows, tileSize, edges, shapes, movers, ...given } = readTerrain(data, "terrain");
  if (rows && Object.values(given).some((value) => value !== undefined)) {
    throw new TypeError("`terrain` takes either `rows`, or `width`, `height` and `tiles`");
  }
  const map = rows ? fromRows(rows) : given;
  const [width, height] = [check.count(map.width, "width"), check.count(map.height, "height")];
  const sides = Uint8Array.of(edges.left, edges.right, edges.top, edges.bottom);
  const terrain = new wasm.Terrain(width, height, tileSize, sides);
  if (map.tiles !== undefined) {
    terrain.fill(check.cellValues(width, height, ALL_TILES)(map.tiles, "tiles"));
  }
  for (const each of shapes) terrain.add_shape(each);
  for (const each of movers) terrain.add_mover(each);
  return { terrain, tileSize };
}
