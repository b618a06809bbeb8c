import * as check from "./check.js";

/** A square of a grid, counted from the top left. */
export interface Cell {
  x: number;
  y: number;
}

/** A position in pixels, or a velocity in pixels a second. The y axis points down. */
export interface Point {
  x: number;
  y: number;
}

/** A box in pixels, by its top left corner and its size. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Anything with a whole `x` and `y`, or a pair. */
export type CellLike = Readonly<Cell> | readonly [x: number, y: number];

/** Anything with an `x` and a `y`, such as an engine's vector, or a pair. */
export type PointLike = Readonly<Point> | readonly [x: number, y: number];

/** Cells in an array, or packed as x, y, x, y... like the cells that bulk calls return. */
export type Cells = readonly CellLike[] | Int32Array;

export const DIRECTIONS = [
  "north",
  "north-east",
  "east",
  "south-east",
  "south",
  "south-west",
  "west",
  "north-west",
] as const;

/** A point of the compass. North is up. */
export type Direction = (typeof DIRECTIONS)[number];

export const direction = check.oneOf(DIRECTIONS);

/** The neighbouring cell in a direction. */
export function step(from: CellLike, way: Direction): Cell {
  const [{ x, y }, number] = [cell(from, "from"), direction(way, "way")];
  const across = [0, 1, 1, 1, 0, -1, -1, -1];
  return { x: x + across[number], y: y + across[(number + 6) % 8] };
}

function pair(value: unknown, name: string): Point {
  if (Array.isArray(value)) {
    if (value.length === 2) return { x: value[0] as number, y: value[1] as number };
  } else if (check.isObject(value)) {
    return { x: value.x as number, y: value.y as number };
  }
  throw check.wrongType(name, "{ x, y } or [x, y]", value);
}

const isReal = (value: number): boolean =>
  typeof value === "number" && Math.abs(value) <= check.MAX_NUMBER;

// These two run in every query, so they build a name only for a value that will be refused.

export const cell: check.Reader<Cell> = (value, name) => {
  const read = pair(value, name);
  const { x, y } = read;
  if (isReal(x) && isReal(y) && (x | 0) === x && (y | 0) === y) return read;
  return { x: check.integer(x, `${name}.x`), y: check.integer(y, `${name}.y`) };
};

export const point: check.Reader<Point> = (value, name) => {
  const read = pair(value, name);
  const { x, y } = read;
  if (isReal(x) && isReal(y)) return read;
  return { x: check.real(x, `${name}.x`), y: check.real(y, `${name}.y`) };
};

const flatten = (pairs: Point[]): number[] => pairs.flatMap(({ x, y }) => [x, y]);

export const cells: check.Reader<Int32Array> = (value, name) => {
  if (!(value instanceof Int32Array))
    return Int32Array.from(flatten(check.list(cell)(value, name)));
  if (value.length % 2 !== 0) throw new RangeError(`\`${name}\` must hold a y for every x`);
  value.forEach((number) => check.integer(number, name));
  return value;
};

export const points: check.Reader<Float32Array> = (value, name) =>
  Float32Array.from(flatten(check.list(point)(value, name)));

export const rect: check.Reader<Float32Array> = (value, name) => {
  if (!check.isObject(value)) throw check.wrongType(name, "{ x, y, width, height }", value);
  const { x, y } = point(value, name);
  const size = ["width", "height"].map((key) => check.amount(value[key], `${name}.${key}`));
  return Float32Array.of(x, y, ...size);
};

/** Turns x, y, x, y... into objects, for when convenience counts for more than speed. */
export function unpack(pairs: ArrayLike<number>): Cell[] {
  return Array.from({ length: pairs.length / 2 }, (_, at) => ({
    x: pairs[2 * at],
    y: pairs[2 * at + 1],
  }));
}

/** A point as the module's JSON gives it. */
export type Pair = [x: number, y: number];

export const fromPair = ([x, y]: Pair): Point => ({ x, y });
