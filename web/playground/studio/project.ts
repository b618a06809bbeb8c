import * as wasm from "../../wasm/playground.js";
import { find, guarded, make } from "../page.js";
import { encode, showMeanings } from "./meanings.js";
import type { Source } from "./sources.js";

/** Rules that leave a text level's symbols with their usual meanings. */
const USUAL_LEGEND = "keep_legend = true\n";

interface Opened {
  name: string;
  document: wasm.Document;
  level: string | undefined;
  rules: string;
}

function fits(document: wasm.Document, rules: string): boolean {
  try {
    document.level(undefined, encode(rules)).free();
    return document.warnings(encode(rules)).length === 0;
  } catch {
    return false;
  }
}

function fill(select: HTMLSelectElement, names: string[], chosen: string | undefined): void {
  const option = (value: string): Node =>
    make("option", { value, selected: value === chosen }, value);
  select.replaceChildren(...names.map(option));
  select.hidden = names.length === 0;
}

/** The files that have been given, and which level and rules are open. A refused change alters neither. */
export class Project {
  readonly #files = new wasm.Files();
  readonly #names = new Set<string>();
  /** Takes over a level. `isAnother` is false if only the rules have changed. */
  readonly #use: (level: wasm.Level, isAnother: boolean) => void;
  #opened: Opened | undefined;
  /** The level file last asked for, and its rules. It may be waiting for a tileset. */
  #wanted: { name: string; rules?: string } | undefined;

  constructor(use: (level: wasm.Level, isAnother: boolean) => void) {
    this.#use = use;
    const [file, level] = [find<HTMLSelectElement>("#file"), find<HTMLSelectElement>("#level")];
    const rules = find<HTMLTextAreaElement>("#rules");
    file.onchange = guarded(() => this.#open({ name: file.value }));
    level.onchange = guarded(() => this.#change({ level: level.value }));
    rules.onchange = guarded(() => this.#change({ rules: rules.value }));
    find("#guess").onclick = guarded(() =>
      this.#change({ rules: this.#opened?.document.proposed_rules() }),
    );
  }

  get rules(): string {
    return this.#opened?.rules ?? "";
  }

  add(sources: Source[]): void {
    const having = (role: Source["role"]): Source[] => sources.filter((it) => it.role === role);
    const [levels, parts, rulesFile] = [having("level"), having("part"), having("rules").at(-1)];
    const rules = rulesFile && wasm.rules_text(rulesFile.name, rulesFile.bytes);
    for (const { name, bytes } of [...levels, ...parts]) this.#files.insert(name, bytes);
    for (const { name } of levels) this.#names.add(name);

    const level = levels.find(({ name }) => /\.(tmx|tmj|ldtk|json)$/i.test(name)) ?? levels.at(0);
    const wanted = level ? { name: level.name } : this.#wanted;
    if (wanted && (level || parts.length > 0 || wanted.name !== this.#opened?.name)) {
      this.#open({ ...wanted, ...(rules !== undefined && { rules }) });
    } else if (rules !== undefined) {
      this.#change({ rules });
    }
  }

  /** Makes the level afresh, as the file and the rules have it. */
  reload(): void {
    this.#change({});
  }

  #open(wanted: { name: string; rules?: string }): void {
    const [{ name }, old] = [(this.#wanted = wanted), this.#opened];
    try {
      const document = new wasm.Document(name, this.#files);
      // The levels of one game share their rules, so those in use are tried before a guess.
      const known = [old?.rules, USUAL_LEGEND].filter((rules) => rules !== undefined);
      const serves = (rules: string): boolean =>
        (rules !== USUAL_LEGEND || !document.needs_rules()) &&
        (name === old?.name || fits(document, rules));
      const rules = wanted.rules ?? known.find(serves) ?? document.proposed_rules();
      const level = document.level_names().find((it) => name === old?.name && it === old.level);
      this.#show({ name, document, level, rules }, true);
      this.#wanted = { name };
      old?.document.free();
    } finally {
      this.#showNames();
    }
  }

  #change(change: Partial<Opened>): void {
    try {
      if (this.#opened) this.#show({ ...this.#opened, ...change }, "level" in change);
    } finally {
      this.#showNames();
    }
  }

  #show(opened: Opened, isAnother: boolean): void {
    const level = opened.document.level(opened.level, encode(opened.rules));
    const tileSize = level.tile_size();
    this.#use(level, isAnother);
    this.#opened = opened;
    showMeanings(opened.document, opened.rules, tileSize, (rules) => this.#change({ rules }));
  }

  #showNames(): void {
    fill(find("#file"), [...this.#names], this.#opened?.name);
    fill(find("#level"), this.#opened?.document.level_names() ?? [], this.#opened?.level);
  }
}
