import { Studio, type Level } from "../../wasm/playground.js";
import { Clock, download, find, guarded } from "../page.js";
import { parsePicture, type Pair } from "../picture.js";
import { Stage } from "../stage.js";
import { CharacterPanel } from "./character.js";
import { encode } from "./meanings.js";
import { Project } from "./project.js";
import { clearReport, showReport, type Report } from "./report.js";
import sample from "./sample.txt?raw";
import { onSources, type Source } from "./sources.js";
import { useTools } from "./tools.js";

const [BACKDROP, GRAPH, FIGURES] = [0, 1, 2];
/** The work between two looks at the clock, and the milliseconds of a frame that baking may take. */
const [BUDGET, SLICE] = [20_000, 25];
/** During a drag a bake is left to finish, so that there is something to see, unless it takes this long. */
const PATIENCE = 600;

type Stroke = { symbol: string; cells: Map<string, Pair> };

/** The tab in which a designer tries a character on a level. */
export class Workbench {
  readonly #stage = new Stage(find("#stage"), 3);
  readonly #clock = new Clock();
  readonly #character = new CharacterPanel(() => (this.#hasNewCharacter = true));
  readonly #project = new Project((level, isAnother) => this.#use(level, isAnother));
  #studio: Studio | undefined;
  #size: Pair = [0, 0];
  /** What the designer has done to this level, which outlasts a change of rules. */
  #strokes: Stroke[] = [];
  #start: Pair | undefined;
  #hasNewCharacter = false;
  #hasNewPaint = false;
  /** The milliseconds spent on the bake that is under way, if one is. */
  #baking: number | undefined;
  #bakeSeconds = 0;

  constructor() {
    useTools(this.#stage, {
      send: (point) => this.studio.send(...point),
      setStart: (cell) => this.#setStart(cell),
      paint: (cell, symbol, beginsStroke) => this.#paint(cell, symbol, beginsStroke),
    });
    find("#fit").onclick = () => this.#stage.fit();
    find("#links").onchange = () => this.#baking ?? this.#report();
    find("#undo").onclick = guarded(() => {
      this.#strokes.pop();
      this.#project.reload();
    });
    find("#save-rules").onclick = () => download("rules.toml", this.#project.rules);
    find("#save-level").onclick = () => download("level.txt", this.studio.text());
    onSources((sources) => this.#add(sources));
    this.#add([{ name: "sample.txt", bytes: encode(sample), role: "level" }]);
  }

  get studio(): Studio {
    if (!this.#studio) throw new Error("no level is open");
    return this.#studio;
  }

  frame(seconds: number): void {
    const { studio } = this;
    if (this.#hasNewCharacter && (this.#baking ?? Infinity) > PATIENCE) {
      [this.#hasNewCharacter, this.#baking] = [false, 0];
      guarded(() => studio.set_character(this.#character.json))();
    }
    if (this.#hasNewPaint) this.#drawLevel();
    this.#bake();

    const ticks = this.#clock.ticks(seconds, this.#character.tickRate);
    for (let tick = 0; tick < ticks; tick++) studio.tick();
    const figures = parsePicture(studio.figures());
    const [doing, caption] = [find("#doing"), figures.caption.join()];
    if (doing.textContent !== caption) doing.textContent = caption;
    this.#stage.show(FIGURES, figures);
    this.#stage.render();
  }

  #add(sources: Source[]): void {
    for (const { name, bytes } of sources.filter(({ role }) => role === "character")) {
      try {
        this.#character.open(bytes);
      } catch (cause) {
        throw new Error(`${name}: ${(cause as Error).message}`, { cause });
      }
    }
    if (sources.some(({ role }) => role !== "character")) this.#project.add(sources);
  }

  #use(level: Level, isAnother: boolean): void {
    const tileSize = level.tile_size();
    const studio = new Studio(level, this.#character.sizedFor(tileSize));
    this.#studio?.free();
    [this.#studio, this.#baking, this.#hasNewCharacter] = [studio, 0, false];
    this.#character.setTileSize(tileSize);
    this.#stage.show(GRAPH, undefined);
    clearReport();

    const oldSize = String(this.#size);
    this.#drawLevel();
    find("#size").textContent = `${this.#size.join(" × ")} cells of ${tileSize} px`;
    if (isAnother || String(this.#size) !== oldSize) {
      [this.#strokes, this.#start] = [[], undefined];
      this.#stage.fit();
    }
    for (const { symbol, cells } of this.#strokes) {
      for (const cell of cells.values()) studio.paint(...cell, symbol);
    }
    this.#hasNewPaint = true;
    if (this.#start) studio.set_start(...this.#start);
  }

  #contains([x, y]: Pair): boolean {
    return x >= 0 && y >= 0 && x < this.#size[0] && y < this.#size[1];
  }

  #setStart(cell: Pair): void {
    if (!this.#contains(cell)) return;
    this.studio.set_start(...(this.#start = cell));
    this.#baking ??= 0;
  }

  #paint(cell: Pair, symbol: string, beginsStroke: boolean): void {
    if (beginsStroke) this.#strokes.push({ symbol, cells: new Map() });
    const cells = this.#strokes.at(-1)?.cells;
    if (!cells || cells.has(String(cell)) || !this.#contains(cell)) return;
    cells.set(String(cell), cell);
    this.studio.paint(...cell, symbol);
    this.#hasNewPaint = true;
    this.#baking ??= 0;
  }

  #drawLevel(): void {
    const picture = parsePicture(this.studio.backdrop());
    this.#stage.show(BACKDROP, picture);
    [this.#size, this.#hasNewPaint] = [[picture.width, picture.height], false];
    find<HTMLButtonElement>("#undo").disabled = this.#strokes.length === 0;
  }

  #bake(): void {
    if (this.#baking === undefined) return;
    const began = performance.now();
    let isDone = false;
    while (!isDone && performance.now() - began < SLICE) isDone = this.studio.work(BUDGET);
    this.#baking += performance.now() - began;
    Object.assign(find("#progress"), { hidden: isDone, value: this.studio.progress() });
    if (isDone) {
      [this.#bakeSeconds, this.#baking] = [this.#baking / 1000, undefined];
      this.#report();
    }
  }

  #report(): void {
    const showsLinks = find<HTMLInputElement>("#links").checked;
    const report = JSON.parse(this.studio.report(showsLinks)) as Report;
    this.#stage.show(GRAPH, report.picture);
    showReport(report, this.#bakeSeconds);
  }
}
