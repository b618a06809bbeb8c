import init from "../wasm/playground.js";
import { Games } from "./games.js";
import { find, guarded, hideError, showError } from "./page.js";
import { Workbench } from "./studio/workbench.js";

/** A longer gap between frames, as in a hidden tab, is not caught up with. */
const LONGEST_FRAME = 0.1;

function run(): void {
  const workbench = new Workbench();
  const games = new Games(() => workbench.studio);
  let tab: Workbench | Games = workbench;

  const showTab = guarded(() => {
    const shown = location.hash === "#games" ? "games" : "studio";
    for (const name of ["studio", "games"]) {
      find(`#${name}`).hidden = name !== shown;
      find(`#${name}-tab`).ariaCurrent = String(name === shown);
    }
    tab = shown === "games" ? games : workbench;
    if (tab === games) games.start();
  });
  addEventListener("hashchange", showTab);
  showTab();

  let last = performance.now();
  requestAnimationFrame(function frame(now) {
    tab.frame(Math.min(Math.max(now - last, 0) / 1000, LONGEST_FRAME));
    last = now;
    requestAnimationFrame(frame);
  });
}

find("#message button").onclick = hideError;
addEventListener("error", (event) => showError(event.error ?? event.message));
init({ module_or_path: new URL("../wasm/playground_bg.wasm", import.meta.url) })
  .then(run)
  .catch(showError);
