import { count, find, make, swatch } from "../page.js";
import type { Picture } from "../picture.js";

/** What `report.rs` reports. */
export interface Report {
  picture: Picture;
  problem: string | null;
  platforms: number;
  links: number;
  ground: [kind: string, colour: string, cells: number][];
  markers: [name: string, reached: number, all: number][];
  legend: [kind: string, colour: string][];
}

const MOST_MARKERS = 200;

export function showReport(report: Report, bakeSeconds: number): void {
  const { problem, platforms, links, ground, markers, legend } = report;
  const name = (text: string): HTMLElement =>
    make("span", { className: "name", title: text }, text);
  const advice = problem ? `Nothing can be reached: ${problem}. Move the start.` : "";
  find("#problem").textContent =
    platforms > 0 ? advice : "There is nothing to stand on. Say below what is solid.";
  find("#ground").replaceChildren(
    ...ground.map(([kind, colour, cells]) =>
      make("li", {}, swatch(colour), name(kind), count(cells, "cell")),
    ),
  );
  find("#markers").replaceChildren(
    ...markers.slice(0, MOST_MARKERS).map(([marker, reached, all]) => {
      const one = reached > 0 ? "can stand at it" : "cannot stand at it";
      const verdict = all > 1 ? `can stand at ${reached} of ${all}` : one;
      const className = reached === all ? "good" : "bad";
      return make("li", {}, name(marker), make("span", { className }, verdict));
    }),
  );
  find("#legend").replaceChildren(...legend.flatMap(([kind, colour]) => [swatch(colour), kind]));
  const time = `${Math.ceil(bakeSeconds * 1000).toLocaleString("en")} ms`;
  find("#figures").textContent =
    `${count(platforms, "platform")} and ${count(links, "link")}, worked out in ${time}`;
}

export function clearReport(): void {
  for (const id of ["#problem", "#ground", "#markers", "#figures"]) find(id).replaceChildren();
}
