import start from "../../wasm/snakes.js";
import { Loader, type Source } from "../loader.js";

export const loader = new Loader("wayfare/snakes", start);

/** Loads the WebAssembly of `wayfare/snakes`. Await it before anything else; a second call is harmless. */
export function init(source?: Source): Promise<void> {
  return loader.load(source ?? new URL("../../wasm/snakes_bg.wasm", import.meta.url));
}
