/** Builds the WebAssembly modules, and writes them with their glue and types into wasm/. */

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const MODULES = ["top-down", "platformer", "snakes", "levels", "playground"];

function ask(command: string, ...parameters: string[]): string | undefined {
  const { status, stdout } = spawnSync(command, parameters, { encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

function fail(advice: string): never {
  console.error(advice);
  process.exit(1);
}

function run(command: string, ...parameters: string[]): void {
  const { status } = spawnSync(command, parameters, { stdio: "inherit" });
  if (status !== 0) fail(`Failed: ${command} ${parameters.join(" ")}`);
}

const standardLibrary = ask("rustc", "--print", "target-libdir", "--target", TARGET);
if (standardLibrary === undefined) {
  fail(`Install Rust from https://rustup.rs, then run: rustup target add ${TARGET}`);
}
if (!existsSync(standardLibrary)) {
  fail(`This Rust cannot build WebAssembly yet. Run: rustup target add ${TARGET}`);
}

const folder = process.env.CARGO_TARGET_DIR ?? "target";
run("cargo", "build", "--release", "--target", TARGET, "--target-dir", folder);
run("cargo", "build", "--package", "wayfare-bindgen", "--target-dir", folder);
for (const name of MODULES) {
  const module = join(folder, TARGET, "release", `wayfare_js_${name.replace("-", "_")}.wasm`);
  run(join(folder, "debug", "wayfare-bindgen"), module, "wasm", name);
}
