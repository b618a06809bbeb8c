import start from "../../wasm/platformer.js";
import { Loader, type Source } from "../loader.js";

export const loader = new Loader("wayfare/platformer", start);

/** Loads the WebAssembly of `wayfare/platformer`. Await it before anything else; a second call is harmless. */
export function init(source?: Source): Promise<void> {
  return loader.load(source ?? new URL("../../wasm/platformer_bg.wasm", import.meta.url));
}
