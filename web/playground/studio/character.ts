import * as wasm from "../../wasm/playground.js";
import { choices, download, find, guarded, make } from "../page.js";
import { CONTROLS, type Control, type Dial } from "./dials.js";

/** With the keys of a character file, where `null` leaves one out. */
type Keys = Record<string, number | Record<string, number> | null>;

/** The tiles that the built-in characters and the sliders' ranges are sized for. */
const USUAL_TILE = 16;

function get(keys: Keys, path: string): number {
  const [key, inner] = path.split(".");
  const value = keys[key] ?? 0;
  return typeof value === "number" ? value : value[inner];
}

function put(keys: Keys, path: string, value: number): Keys {
  const [key, inner] = path.split(".");
  return { ...keys, [key]: inner ? { ...(keys[key] as object), [inner]: value } : value };
}

/** The panel of presets and sliders, which holds the character. */
export class CharacterPanel {
  readonly #changed: () => void;
  #keys = JSON.parse(wasm.named_character("hero")) as Keys;
  #tileSize = USUAL_TILE;
  /** A character from a file is in its game's own pixels, so it is never scaled. */
  #isFromFile = false;
  #refreshers: (() => void)[] = [];

  constructor(changed: () => void) {
    this.#changed = changed;
    choices(find("#presets"), wasm.character_names(), (name) => {
      this.#isFromFile = false;
      this.#adopt(wasm.scaled_character(wasm.named_character(name), this.#tileSize / USUAL_TILE));
    });
    find("#save-character").onclick = () =>
      download("character.toml", wasm.character_file(this.json));
    this.#build();
  }

  get json(): string {
    return JSON.stringify(this.#keys);
  }

  get tickRate(): number {
    return get(this.#keys, "tick_rate");
  }

  /** The character as it would be on tiles of another size. */
  sizedFor(tileSize: number): string {
    return wasm.scaled_character(this.json, this.#isFromFile ? 1 : tileSize / this.#tileSize);
  }

  setTileSize(tileSize: number): void {
    this.#keys = JSON.parse(this.sizedFor(tileSize)) as Keys;
    this.#tileSize = tileSize;
    this.#build();
  }

  open(file: Uint8Array): void {
    this.#edit(JSON.parse(wasm.read_character(file)) as Keys);
    this.#isFromFile = true;
  }

  #adopt(json: string): void {
    this.#keys = JSON.parse(json) as Keys;
    this.#refresh();
    this.#changed();
  }

  /** Takes a change, or throws and puts the sliders back. */
  #edit(keys: Keys): void {
    try {
      wasm.character_file(JSON.stringify(keys));
    } catch (cause) {
      this.#refresh();
      throw new Error((cause as Error).message.replace(/ at line \d+ column \d+$/, ""), { cause });
    }
    for (const preset of find("#presets").querySelectorAll("input")) preset.checked = false;
    this.#adopt(JSON.stringify(keys));
  }

  #refresh(): void {
    for (const refresh of this.#refreshers) refresh();
    const [height, length] = wasm.measure_jump(this.json).map((pixels) => pixels / this.#tileSize);
    find("#jump").textContent =
      height > 0
        ? `Jumps ${height.toFixed(1)} tiles high and ${length.toFixed(1)} far.`
        : "Cannot jump.";
  }

  #build(): void {
    this.#refreshers = [];
    const groups = Object.entries(CONTROLS).flatMap(([heading, controls]) => [
      make("h2", {}, heading),
      ...controls.map((control) => this.#control(control)),
    ]);
    find("#sliders").replaceChildren(...groups);
    this.#refresh();
  }

  #stretch({ unit }: Dial): number {
    return unit.startsWith("px") ? this.#tileSize / USUAL_TILE : 1;
  }

  #control(control: Control): HTMLElement {
    if (!("dials" in control)) return this.#slider(control, control.label, () => true);
    const { key, label, dials } = control;
    const isOn = (): boolean => this.#keys[key] != null;
    const box = make("input", { type: "checkbox" });
    box.onchange = guarded(() => {
      let keys = { ...this.#keys, [key]: null };
      for (const dial of box.checked ? dials : []) {
        keys = put(keys, dial.path, dial.usual * this.#stretch(dial));
      }
      this.#edit(keys);
    });
    this.#refreshers.push(() => (box.checked = isOn()));
    const name = make("label", { className: "name" }, box, label);
    if (dials.length === 1) return this.#slider(dials[0], name, isOn);
    const sliders = make("div", {}, ...dials.map((dial) => this.#slider(dial, dial.label, isOn)));
    this.#refreshers.push(() => (sliders.hidden = !isOn()));
    return make("div", {}, make("div", { className: "row" }, name), sliders);
  }

  #slider(dial: Dial, label: HTMLElement | string, isOn: () => boolean): HTMLElement {
    const [min, max, step] = dial.range.map((number) => String(number * this.#stretch(dial)));
    const slider = make("input", { type: "range", min, max, step, ariaLabel: dial.label });
    const field = make("input", { type: "number", step: "any", name: dial.path, title: dial.path });
    const unit = make("span", { className: "unit" }, dial.unit);
    slider.oninput = guarded(() => this.#edit(put(this.#keys, dial.path, slider.valueAsNumber)));
    field.onchange = guarded(() => {
      if (field.value === "") this.#refresh();
      else this.#edit(put(this.#keys, dial.path, field.valueAsNumber));
    });
    this.#refreshers.push(() => {
      slider.hidden = field.hidden = unit.hidden = !isOn();
      slider.value = field.value = String(Number(get(this.#keys, dial.path).toPrecision(5)));
    });
    const name = typeof label === "string" ? make("span", { className: "name" }, label) : label;
    return make("div", {}, make("div", { className: "row" }, name, field, unit), slider);
  }
}
