import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Grid, init } from "wayfare";
import { init as initPlatformer, JumpGraph, Tile } from "wayfare/platformer";
import * as levels from "wayfare/levels";

const { inspectLevel, readCharacter, readLevel } = levels;
await Promise.all([init(), initPlatformer(), levels.init()]);

const sample = (name) => readFileSync(`../crates/wayfare-levels/tests/samples/${name}`);
const samples = (...names) => Object.fromEntries(names.map((name) => [name, sample(name)]));
const PARTS = ["stone.tsx", "stone.tsj", "spring.tx", "spring.tj"].map((name) => `parts/${name}`);

test("a text level gives a grid and a terrain, however it was saved", () => {
  const text = "S.^G\r\n#=H/\r\n";
  const utf16 = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const contents of [text, utf16, new TextEncoder().encode(text).buffer]) {
    const level = readLevel("level.txt", contents);
    assert.deepEqual(level.markers.get("G"), [{ x: 3, y: 0 }]);
    assert.deepEqual(
      [...level.terrain.tiles.subarray(2)],
      [Tile.Hazard, 0, Tile.Solid, Tile.OneWay, Tile.Ladder, Tile.SlopeUp],
    );
    const grid = new Grid(level.grid);
    assert.deepEqual([grid.cost([2, 0]), grid.sees([0, 0], [3, 0])], [0, true]);
    const links = (terrain) => new JumpGraph(terrain, "hero").links();
    assert.deepEqual(links(level.terrain), links({ rows: level.rows }));
  }
});

test("a Tiled map brings its shapes, springs and moving platforms", () => {
  const [xml, json] = ["keep.tmx", "keep.tmj"].map((name) =>
    readLevel(name, samples(name, ...PARTS), { rules: sample("keep.toml") }),
  );
  assert.deepEqual(xml, json);
  assert.ok(
    xml.terrain.shapes.some(({ material, velocity }) => material === "spring" && velocity[1] < 0),
  );
  const graph = new JumpGraph(xml.terrain, "hero");
  assert.equal(graph.moverAt(0, 0.5).x - graph.moverAt(0, 0).x, 15);
});

test("an LDtk project lists its levels and proposes rules", () => {
  const files = samples("mine.ldtk", "mine/Shaft.ldtkl");
  const { needsRules, levels, proposedRules } = inspectLevel("mine.ldtk", files);
  assert.ok(needsRules && levels.length > 1);
  const rows = (level) => readLevel("mine.ldtk", files, { rules: sample("mine.toml"), level }).rows;
  assert.notDeepEqual(rows(levels[1]), rows(undefined));
  assert.deepEqual(readLevel("mine.ldtk", files, { rules: proposedRules }).warnings, []);
  const rules = '[[rule]]\nlayer = "Nowhere"\nis = "solid"';
  assert.match(readLevel("mine.ldtk", files, { rules }).warnings[0], /Nowhere/);
  assert.throws(() => readLevel("mine.ldtk", files), /needs `rules`/);
});

test("a bad file is refused by name", () => {
  assert.throws(() => readLevel("keep.tmx", sample("keep.tmx")), /stone\.tsx/);
  assert.throws(() => readLevel("cut.tmx", sample("keep.tmx").subarray(0, 90)), /cut\.tmx/);
  assert.throws(() => readLevel("odd.txt", "..\n.?"), /odd\.txt:2:2/);
  assert.throws(() => readCharacter("width = 3"), /height/);
});

test("a character file becomes a character", () => {
  const knight = readCharacter(readFileSync("../levels/characters/knight.toml"));
  assert.equal(knight.runSpeed, 120);
  assert.equal(new JumpGraph({ rows: ["..", "..", "##"] }, knight).platforms().length, 1);
});

test("a level's objects come with their boxes and properties", () => {
  const { objects } = readLevel("mine.ldtk", samples("mine.ldtk", "mine/Shaft.ldtkl"), {
    rules: sample("mine.toml"),
  });
  const door = objects.find((object) => object.class === "Door");
  assert.ok(door.rect.height > 0);
  assert.equal(door.properties.get("locked"), true);
});
