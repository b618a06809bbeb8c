import start from "../wasm/top-down.js";
import { Loader, type Source } from "./loader.js";

export const loader = new Loader("wayfare", start);

/** Loads the WebAssembly of `wayfare`. Await it before anything else; a second call is harmless. */
export function init(source?: Source): Promise<void> {
  return loader.load(source ?? new URL("../wasm/top-down_bg.wasm", import.meta.url));
}
