/** The JavaScript libraries that Wayfare is timed beside. Neither ships types. */

import { createRequire } from "node:module";
import { best, timed, type Map, type Timing } from "./measure.js";

interface Finder {
  findPath(x: number, y: number, toX: number, toY: number, grid: object): number[][];
}
type FinderClass = new (options: object) => Finder;

const require = createRequire(import.meta.url);
const pathFinding = require("pathfinding") as {
  Grid: new (walls: number[][]) => { clone(): object };
  AStarFinder: FinderClass;
  JumpPointFinder: FinderClass;
  DiagonalMovement: { OnlyWhenNoObstacles: number };
  Heuristic: { octile: unknown };
  Util: { pathLength(path: number[][]): number };
};
const ndarray = require("ndarray") as (
  cells: number[],
  shape: number[],
  stride: number[],
) => object;
const createPlanner = require("l1-path-finder") as (walls: object) => {
  search(x: number, y: number, toX: number, toY: number, path: number[]): number;
};

/** The faster of its A* and its jump point search, leaving out the clone of the grid that each query needs. */
export function timePathFinding({ width, height, costs, trips }: Map): Timing {
  const row = (y: number): number[] => costs.slice(y * width, (y + 1) * width).map((it) => +!it);
  const grid = new pathFinding.Grid(Array.from({ length: height }, (_, y) => row(y)));
  const diagonalMovement = pathFinding.DiagonalMovement.OnlyWhenNoObstacles;
  const timings = [pathFinding.AStarFinder, pathFinding.JumpPointFinder].map((Finder) => {
    const finder = new Finder({ diagonalMovement, heuristic: pathFinding.Heuristic.octile });
    const each = trips.map(([from, to]) => {
      const fresh = grid.clone();
      return timed(() => pathFinding.Util.pathLength(finder.findPath(...from, ...to, fresh)));
    });
    return each.reduce((sum, one): Timing => [sum[0] + one[0], sum[1] + one[1]]);
  });
  return timings.sort((a, b) => a[0] - b[0])[0];
}

export function timeL1({ width, height, costs, trips }: Map): Timing {
  const planner = createPlanner(
    ndarray(
      costs.map((cost) => +!cost),
      [width, height],
      [1, width],
    ),
  );
  return best(() => {
    let total = 0;
    for (const [from, to] of trips) total += planner.search(from[0], from[1], to[0], to[1], []);
    return total;
  });
}
