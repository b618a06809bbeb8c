/** `npm run bench [-- paths peers crowds pilots]`: see docs/speed.md. */

import { readFileSync } from "node:fs";
import { Crowd, Grid, init, Searcher, unpack } from "wayfare";
import { Actor, init as initPlatformer, JumpGraph, Pilot } from "wayfare/platformer";
import { init as initLevels } from "wayfare/levels";
import { best, loadMap, native, print, ratio, sample, simulate, sumOfX } from "./measure.js";
import type { Map, Timing } from "./measure.js";
import { timeL1, timePathFinding } from "./peers.js";

const MAPS = [
  "den312d",
  "brc202d",
  "AR0011SR",
  "battleground",
  "Berlin_0_512",
  "16room_000",
  "maze512-8-0",
];
const [ROWS, PEER_ROWS, PREPARED_ROUNDS] = [500, 20, 20];

function pathMap(name: string, rows: number): Map {
  const map = loadMap(`grids/${name}.map`, `grids/${name}.map.scen`);
  return { ...map, trips: sample(map.trips, rows) };
}

const gridOf = ({ width, height, costs }: Map): Grid => new Grid({ width, height, costs });

/** Each pass has a new searcher, which knows nothing of the map. */
function timePaths(map: Map, moves: 4 | 8, prepared: boolean, rounds: number): Timing {
  const grid = gridOf(map);
  if (prepared) grid.prepare({ moves });
  return best(() => {
    const searcher = new Searcher(grid, { moves });
    let total = 0;
    for (let round = 0; round < rounds; round++) {
      for (const trip of map.trips) total += searcher.path(trip[0], trip[1]).cost;
    }
    searcher.free();
    return total;
  });
}

function withMean(rows: [string, ...number[]][]): (string | number)[][] {
  const logs = (column: number): number[] => rows.map((row) => Math.log(row[column] as number));
  const mean = (column: number): number =>
    Math.exp(logs(column).reduce((a, b) => a + b) / rows.length);
  return [...rows, rows[0].map((_, column) => (column ? mean(column) : "Geometric mean"))];
}

function paths(): void {
  const rows = MAPS.map((name): [string, ...number[]] => {
    const map = pathMap(name, ROWS);
    const figures = [false, true].flatMap((prepared) => {
      const rounds = prepared ? PREPARED_ROUNDS : 1;
      const ours = timePaths(map, 8, prepared, rounds);
      const rust = native({ kind: "paths", map, moves: 8, prepared, rounds });
      return [(1e6 * ours[0]) / ROWS / rounds, ratio(ours, rust)];
    });
    return [name, ...figures];
  });
  print(["Map", "Live, µs", "Over native", "Prepared, µs", "Over native"], withMean(rows));
}

function peers(): void {
  const rows = MAPS.map((name): [string, ...number[]] => {
    const [few, all] = [pathMap(name, PEER_ROWS), pathMap(name, ROWS)];
    const [theirs, l1] = [timePathFinding(few), timeL1(all)];
    const [live, prepared] = [false, true].map((it) => ratio(theirs, timePaths(few, 8, it, 1)));
    const fourWay = ratio(l1, timePaths(all, 4, true, 1));
    return [name, (1e6 * theirs[0]) / PEER_ROWS, live, prepared, (1e6 * l1[0]) / ROWS, fourWay];
  });
  const heading = ["PathFinding.js, µs", "Over live", "Over prepared", "l1-path-finder, µs"];
  print(["Map", ...heading, "Over prepared, 4-way"], withMean(rows));
}

function crowds(): void {
  const ticks = 200;
  const cases = { "random-32-32-20": 100, den520d: 1000, "warehouse-20-40-10-2-2": 1000 };
  const rows = Object.entries(cases).map(([name, agents]) => {
    const whole = loadMap(`crowds/${name}.map`, `crowds/${name}-random-1.scen`);
    const [map, grid] = [{ ...whole, trips: whole.trips.slice(0, agents) }, gridOf(whole)];
    const [ours, worst] = simulate(ticks, () => {
      const crowd = new Crowd(grid);
      for (const [from, cell] of map.trips) crowd.spawn(from, { type: "go-to", cell });
      let positions: Float32Array;
      return {
        tick() {
          crowd.tick();
          positions = crowd.positions();
        },
        end() {
          crowd.free();
          return sumOfX(unpack(positions));
        },
      };
    });
    const rust = native({ kind: "crowd", map, ticks });
    return [name, agents, (1e3 * ours[0]) / ticks, 1e3 * worst, ratio(ours, rust)];
  });
  print(["Map", "Agents", "Mean tick, ms", "Worst tick, ms", "Over native"], rows);
}

function pilots(): void {
  const rows = readFileSync("playground/studio/sample.txt", "utf8").trim().split("\n");
  const graph = new JumpGraph({ rows }, "hero");
  const cells = unpack(graph.reach(graph.feetIn([4, 19]))).filter(
    ({ x, y }) => rows[y + 1][x] === "#",
  );
  const table = [10, 200].map((count) => {
    const ticks = 120_000 / count;
    const starts = sample(cells, count).map((cell) => graph.feetIn(cell));
    const [ours, worst] = simulate(ticks, () => {
      const bodies = starts.map((feet) => ({
        pilot: new Pilot(graph),
        actor: new Actor(graph, feet),
      }));
      bodies.forEach(({ pilot }, seed) => pilot.roam(seed));
      return {
        tick() {
          for (const { pilot, actor } of bodies) actor.step(pilot.tick(actor.observed(), 1 / 60));
        },
        end: () => sumOfX(bodies.map(({ actor }) => actor.observed().position)),
      };
    });
    const rust = native({ kind: "pilots", rows, starts: starts.map(({ x, y }) => [x, y]), ticks });
    return [count, (1e3 * ours[0]) / ticks, 1e3 * worst, ratio(ours, rust)];
  });
  print(["Pilots", "Mean tick, ms", "Worst tick, ms", "Over native"], table);
}

await Promise.all([init(), initPlatformer(), initLevels()]);
const wanted = process.argv.slice(2);
for (const part of [paths, peers, crowds, pilots]) {
  if (wanted.length === 0 || wanted.includes(part.name)) part();
}
