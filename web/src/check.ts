/**
 * Readers, which check a caller's value before it crosses into WebAssembly. The boundary itself
 * would turn NaN, 1.5 or "3" into some integer without a word.
 */

/** Returns a value in the form that the module takes, or throws an error that uses its name. */
export type Reader<T> = (value: unknown, name: string) => T;

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return `an array of ${value.length}`;
  return isObject(value) ? "an object" : String(value);
}

export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  return new TypeError(`\`${name}\` must be ${wanted}, not ${describe(value)}`);
}

function wrongNumber(name: string, wanted: string, value: unknown): Error {
  const error = wrongType(name, wanted, value);
  return typeof value === "number" ? new RangeError(error.message) : error;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

export function between(least: number, most: number): Reader<number> {
  return (value, name) => {
    if (typeof value === "number" && value >= least && value <= most) return value;
    throw wrongNumber(name, `a number from ${least} to ${most}`, value);
  };
}

export function whole(least: number, most: number): Reader<number> {
  return (value, name) => {
    if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) {
      return value;
    }
    throw wrongNumber(name, `a whole number from ${least} to ${most}`, value);
  };
}

/** The greatest size of a number. Sums of such numbers still fit 32 bits. */
export const MAX_NUMBER = 1e9;

export const real = between(-MAX_NUMBER, MAX_NUMBER);
export const amount = between(0, MAX_NUMBER);
export const share = between(0, 1);
export const integer = whole(-MAX_NUMBER, MAX_NUMBER);
export const count = whole(0, 2 ** 32 - 1);
export const byte = whole(0, 255);
export const seed = whole(0, Number.MAX_SAFE_INTEGER);

/** A count, where `Infinity` stands for the greatest. */
export const limit: Reader<number> = (value, name) =>
  value === Infinity ? 2 ** 32 - 1 : count(value, name);

export const flag: Reader<boolean> = (value, name) => {
  if (typeof value === "boolean") return value;
  throw wrongType(name, "true or false", value);
};

export const text: Reader<string> = (value, name) => {
  if (typeof value === "string") return value;
  throw wrongType(name, "a string", value);
};

/** One of some choices, as its place among them. */
export function oneOf(choices: readonly (string | number)[]): Reader<number> {
  return (value, name) => {
    const place = choices.indexOf(value as string);
    if (place >= 0) return place;
    throw wrongType(name, `one of ${choices.map(describe).join(", ")}`, value);
  };
}

export function optional<T>(read: Reader<T>): Reader<T | undefined> {
  return (value, name) => (value === undefined ? undefined : read(value, name));
}

export function or<T>(usual: T, read: Reader<T>): Reader<T> {
  return (value, name) => (value === undefined ? usual : read(value, name));
}

export function list<T>(read: Reader<T>): Reader<T[]> {
  return (value, name) => {
    if (!Array.isArray(value)) throw wrongType(name, "an array", value);
    return Array.from(value, (item, index) => read(item, `${name}[${index}]`));
  };
}

/** The entries of a plain object. A `Map` would look empty, so it is refused. */
export const entries: Reader<[string, unknown][]> = (value, name) => {
  if (!isObject(value) || Symbol.iterator in value) throw wrongType(name, "a plain object", value);
  return Object.entries(value);
};

/** An object with no keys but these, so that a misspelt option is never passed over. */
export function record<T extends object>(readers: { [K in keyof T]: Reader<T[K]> }): Reader<T> {
  const keys = Object.keys(readers) as (keyof T & string)[];
  return (value, name) => {
    for (const [key] of entries(value, name)) {
      if (!Object.hasOwn(readers, key)) {
        throw new TypeError(`\`${name}\` has no \`${key}\`: it takes ${keys.join(", ")}`);
      }
    }
    const [given, read] = [value as T, {} as T];
    for (const key of keys) read[key] = readers[key](given[key], key);
    return read;
  };
}

export function instance<T>(type: abstract new (...parameters: never[]) => T): Reader<T> {
  return (value, name) => {
    if (value instanceof type) return value;
    throw wrongType(name, `a Wayfare ${type.name}`, value);
  };
}

/** A number for each cell: row by row in an array, or else from a function of x and y. */
export type CellValues = ArrayLike<number> | ((x: number, y: number) => number);

export function cellValues(width: number, height: number, most: number): Reader<Uint8Array> {
  const [size, read] = [width * height, whole(0, most)];
  return (values, name) => {
    const isFunction = typeof values === "function";
    if (!isFunction && !(isObject(values) && values.length === size)) {
      throw wrongType(name, `a function, or an array of ${width} x ${height} numbers`, values);
    }
    if (values instanceof Uint8Array && most === 255) return values;
    const ask = values as (x: number, y: number) => unknown;
    return new Uint8Array(size).map((_, index) =>
      read(isFunction ? ask(index % width, Math.floor(index / width)) : values[index], name),
    );
  };
}
