import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Cell } from "wayfare";
import { readLevel } from "wayfare/levels";

const [PASSES, WARM_UP_SECONDS] = [5, 0.3];

/** The seconds that some work took, and a sum by which to tell that it was the same work. */
export type Timing = [seconds: number, checksum: number];

/** Processor time, for the whole process, so the garbage collector's threads count too. */
export function timed(work: () => number): Timing {
  const before = process.cpuUsage();
  const checksum = work();
  const { user, system } = process.cpuUsage(before);
  return [(user + system) / 1e6, checksum];
}

/** The best of some passes, once the engine has had time to optimise the code. */
export function best(work: () => number): Timing {
  for (let spent = 0; spent < WARM_UP_SECONDS;) spent += timed(work)[0];
  return Array.from({ length: PASSES }, () => timed(work)).sort((a, b) => a[0] - b[0])[0];
}

export interface Simulation {
  tick(): void;
  /** Lets go of anything large, and returns the checksum. */
  end(): number;
}

/** The timing of a whole run, and the seconds of its slowest tick in the best of three more. */
export function simulate(ticks: number, start: () => Simulation): [Timing, number] {
  const whole = best(() => {
    const simulation = start();
    for (let tick = 0; tick < ticks; tick++) simulation.tick();
    return simulation.end();
  });
  const worsts = Array.from({ length: 3 }, () => {
    const simulation = start();
    const each = Array.from({ length: ticks }, () => timed(() => (simulation.tick(), 0))[0]);
    simulation.end();
    return Math.max(...each);
  });
  return [whole, Math.min(...worsts)];
}

/** Runs a case in `rust/bench`. */
export function native(task: object): Timing {
  const options = ["--quiet", "--profile", "native", "--package", "wayfare-js-bench"];
  const input = JSON.stringify(task);
  const output = execFileSync("cargo", ["run", ...options, String(PASSES)], { input });
  return JSON.parse(String(output)) as Timing;
}

/** How many times as long one took as the other. It throws unless their answers agree. */
export function ratio(one: Timing, other: Timing): number {
  if (Math.abs(one[1] - other[1]) <= 1e-6 * Math.abs(other[1])) return one[0] / other[0];
  throw new Error(`the answers differ: ${one[1]} and ${other[1]}`);
}

export function data(file: string): Buffer {
  const folder = process.env.WAYFARE_DATA;
  if (!folder) throw new Error("set WAYFARE_DATA to the folder of public data: see docs/speed.md");
  return readFileSync(join(folder, file));
}

export interface Map {
  width: number;
  height: number;
  costs: number[];
  trips: [from: [number, number], to: [number, number]][];
}

export function loadMap(file: string, scenario: string): Map {
  const { width, height, costs } = readLevel(file, data(file)).grid;
  const rows = String(data(scenario)).trim().split("\n").slice(1);
  const trips = rows.map((row): Map["trips"][0] => {
    const [x, y, toX, toY] = row.trim().split(/\s+/).slice(4).map(Number);
    return [
      [x, y],
      [toX, toY],
    ];
  });
  return { width, height, costs: Array.from(costs as Uint8Array), trips };
}

/** So many items, evenly spread through a list. */
export function sample<T>(items: T[], count: number): T[] {
  return Array.from(
    { length: count },
    (_, at) => items[Math.floor(((at + 0.5) * items.length) / count)],
  );
}

export const sumOfX = (points: Cell[]): number => points.reduce((sum, { x }) => sum + x, 0);

/** Prints a table in Markdown. */
export function print(heading: string[], rows: (string | number)[][]): void {
  const show = (cell: string | number): string =>
    typeof cell === "string" ? cell : String(Number(cell.toPrecision(3)));
  const lines = [heading, heading.map(() => "---"), ...rows];
  console.log(lines.map((line) => `| ${line.map(show).join(" | ")} |\n`).join(""));
}
