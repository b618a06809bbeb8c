import { Game, type Studio } from "../wasm/playground.js";
import { choices, Clock, find, guarded, make, showError } from "./page.js";
import { parsePicture } from "./picture.js";
import { Stage } from "./stage.js";

function keyOf({ key }: KeyboardEvent): unknown {
  if (key.startsWith("Arrow")) return key.slice("Arrow".length).toLowerCase();
  return /^[ -~]$/.test(key) ? { letter: key.toLowerCase() } : undefined;
}

/** The tab that hosts the five games. */
export class Games {
  readonly #screen = find("#screen");
  readonly #stage = new Stage(this.#screen, 1);
  readonly #clock = new Clock();
  readonly #studio: () => Studio;
  /** By the key's place on the keyboard. */
  readonly #held = new Map<string, unknown>();
  #name = Game.names()[0];
  #game: Game | undefined;
  #hasChanged = false;

  constructor(studio: () => Studio) {
    this.#studio = studio;
    choices(find("#game-names"), Game.names(), (name) => {
      this.#name = name;
      this.start();
    });
    find("#own-level").onchange = find("#new-game").onclick = guarded(() => this.start());

    const screen = this.#screen;
    screen.onpointerdown = (event) => this.#input({ click: this.#stage.pointAt(event) });
    screen.onpointermove = (event) => {
      if (event.buttons & 1) this.#input({ drag: this.#stage.pointAt(event) });
    };
    screen.onkeydown = (event) => {
      const key = keyOf(event);
      if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.#held.set(event.code, key);
      this.#input({ press: key });
    };
    screen.onkeyup = (event) => this.#release(event.code);
    screen.onblur = () => this.#held.forEach((_, code) => this.#release(code));
  }

  /** Begins the chosen game afresh. */
  start(): void {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    this.#game?.free();
    this.#game = undefined;
    this.#stage.show(0, undefined);
    find("#caption").textContent = find("#help").textContent = "";
    const game = find<HTMLInputElement>("#own-level").checked
      ? Game.on_level(this.#name, seed, this.#studio())
      : new Game(this.#name, seed);
    find("#help").append(
      ...game
        .help()
        .split(" | ")
        .map((key) => make("span", {}, key)),
    );
    [this.#game, this.#hasChanged] = [game, true];
    // A click on a label hands the focus to its control only after this.
    setTimeout(() => this.#screen.focus({ preventScroll: true }));
  }

  frame(seconds: number): void {
    const game = this.#game;
    if (game) {
      const ticks = this.#clock.ticks(seconds, game.ticks_per_second());
      for (let tick = 0; tick < ticks; tick++) this.#change(() => game.tick());
      if (this.#hasChanged) {
        const picture = parsePicture(game.picture());
        this.#stage.show(0, picture);
        find("#caption").textContent = picture.caption.join("\n");
        this.#hasChanged = false;
      }
    }
    this.#stage.render();
  }

  #release(code: string): void {
    const key = this.#held.get(code);
    if (this.#held.delete(code)) this.#input({ release: key });
  }

  #input(input: object): void {
    this.#change(() => this.#game?.input(JSON.stringify(input)));
  }

  #change(work: () => void): void {
    this.#hasChanged = true;
    try {
      work();
    } catch (error) {
      this.#game = undefined;
      showError(error);
    }
  }
}
