/// <reference lib="esnext.disposable" preserve="true" />
import start, * as wasm from "../wasm/levels.js";
import * as check from "./check.js";
import { fromPair, type Cell, type Pair, type Rect } from "./geometry.js";
import type { GridData } from "./grid.js";
import { camel } from "./keys.js";
import { Loader, type Source } from "./loader.js";
import type { Character } from "./platformer/character.js";
import type { TerrainData, TerrainParts } from "./platformer/terrain.js";

const loader = new Loader("wayfare/levels", start);

/** Loads the WebAssembly of `wayfare/levels`. Await it before reading a file. */
export function init(source?: Source): Promise<void> {
  return loader.load(source ?? new URL("../wasm/levels_bg.wasm", import.meta.url));
}

/** A file's bytes, or its text. */
export type Contents = Uint8Array | ArrayBuffer | string;

/** Files by name: a level, and any tilesets, templates or level files that it refers to. */
export type Files = Readonly<Record<string, Contents>>;

export interface LevelOptions {
  /** A rules file, which says what the layers of a Tiled or LDtk file mean. */
  rules?: Contents;
  /** Which level of an LDtk project: the first unless given. */
  level?: string;
}

/** A Tiled object or an LDtk entity. */
export interface LevelObject {
  name: string;
  class: string;
  layer: string;
  /** The box round it, in pixels from the level's top left. */
  rect: Rect;
  /** Its properties or fields, inherited ones too. */
  properties: Map<string, boolean | number | string>;
}

/** A level as plain data. */
export interface Level {
  width: number;
  height: number;
  /** The side of a cell, in pixels. */
  tileSize: number;
  /** The editor's name for the cell 0,0. Only an infinite Tiled map moves it. */
  origin: Cell;
  /** The level in the text legend, without its markers. */
  rows: string[];
  /** Named objects, and a text level's letters, with the cells where they stand. */
  markers: Map<string, Cell[]>;
  /** Every object or entity, whether or not a rule matches it. */
  objects: LevelObject[];
  /** Rules that match nothing, and so are likely to be misspelt. */
  warnings: string[];
  /** The level seen from above, for `new Grid`. */
  grid: GridData;
  /** The level seen from the side, for `new JumpGraph`. It throws if the cells are not square. */
  readonly terrain: TerrainData;
}

/** What a file holds, before rules give it meaning. */
export interface Inspection {
  needsRules: boolean;
  /** The levels of an LDtk project. */
  levels: string[];
  /** A rules file guessed from the names of things, for a person to check. */
  proposedRules: string;
}

const contents: check.Reader<Uint8Array> = (value, name) => {
  if (typeof value === "string") return new TextEncoder().encode(value);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (value instanceof Uint8Array) return value;
  throw check.wrongType(name, "a Uint8Array, an ArrayBuffer or a string", value);
};

const readOptions = check.record({
  rules: check.optional(contents),
  level: check.optional(check.text),
});

function using<Raw extends { free(): void }, T>(raw: Raw, work: (raw: Raw) => T): T {
  try {
    return work(raw);
  } finally {
    raw.free();
  }
}

function open(name: string, files: Files | Contents): wasm.Document {
  loader.ready();
  const path = check.text(name, "name");
  const isOne = !check.isObject(files) || "byteLength" in files;
  return using(new wasm.Files(), (all) => {
    for (const [each, value] of isOne ? [[path, files] as const] : check.entries(files, "files")) {
      all.insert(each, contents(value, each));
    }
    return new wasm.Document(path, all);
  });
}

/** A level that has no side view can still be seen from above, so that error waits until asked. */
function sideView(level: wasm.Level, size: { width: number; height: number }): () => TerrainData {
  try {
    const parts = JSON.parse(level.side_view()) as TerrainParts;
    const terrain = { ...size, ...parts, tiles: level.tiles() };
    return () => terrain;
  } catch (error) {
    return () => {
      throw error;
    };
  }
}

type Summary = Pick<Level, "width" | "height" | "tileSize" | "rows"> & {
  origin: Pair;
  markers: [string, Pair[]][];
  objects: (Omit<LevelObject, "properties"> & {
    properties: [string, boolean | number | string][];
  })[];
};

function toData(level: wasm.Level, warnings: string[]): Level {
  const { origin, markers, objects, rows, ...size } = JSON.parse(level.summary()) as Summary;
  const terrain = sideView(level, size);
  return {
    ...size,
    origin: fromPair(origin),
    rows,
    markers: new Map(markers.map(([name, cells]) => [name, cells.map(fromPair)])),
    objects: objects.map((object) => ({ ...object, properties: new Map(object.properties) })),
    warnings,
    grid: { width: size.width, height: size.height, costs: level.costs(), opaque: level.opaque() },
    get terrain() {
      return terrain();
    },
  };
}

/**
 * Reads a text, Moving AI, Tiled or LDtk level, from its own contents or from among some files.
 *
 * ```ts
 * const level = readLevel("cave.tmx", { "cave.tmx": map, "stone.tsx": tileset }, { rules });
 * const graph = new JumpGraph(level.terrain, "hero");
 * ```
 */
export function readLevel(
  name: string,
  files: Files | Contents,
  options: LevelOptions = {},
): Level {
  const { rules, level } = readOptions(options, "options");
  return using(open(name, files), (document) => {
    if (!rules && document.needs_rules()) {
      throw new Error(`${name}: this file needs \`rules\`, and \`inspectLevel\` proposes some`);
    }
    const warnings = rules ? document.warnings(rules) : [];
    return using(document.level(level, rules), (read) => toData(read, warnings));
  });
}

/** Lists a file's levels, and proposes rules for it. */
export function inspectLevel(name: string, files: Files | Contents): Inspection {
  return using(open(name, files), (document) => ({
    needsRules: document.needs_rules(),
    levels: document.level_names(),
    proposedRules: document.proposed_rules(),
  }));
}

/** Reads a character file. */
export function readCharacter(file: Contents): Character {
  loader.ready();
  return JSON.parse(wasm.read_character(contents(file, "file")), (_, value: unknown) => {
    if (!check.isObject(value)) return value ?? undefined;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [camel(key), item]));
  }) as Character;
}
