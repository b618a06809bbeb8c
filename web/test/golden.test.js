import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Game, initSync } from "../wasm/playground.js";

test("the five games end on the hashes that they have natively", () => {
  initSync({ module: readFileSync("wasm/playground_bg.wasm") });
  const golden = JSON.parse(readFileSync("../crates/wayfare-scenes/tests/golden.json"));
  const hashes = Game.names().map((name) => [name, Game.golden_hash(name)]);
  assert.deepEqual(Object.fromEntries(hashes), golden);
});
