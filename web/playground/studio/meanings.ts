/** The list in which a designer says what each layer, value, class or character means. */

import { rules_file, rules_from_file, type Document } from "../../wasm/playground.js";
import { count, find, guarded, make } from "../page.js";

/** With the keys of a rules file. */
type Rule = Record<string, unknown> & { is?: string | null };

interface Entry {
  topic: string;
  name: string;
  count: number;
  rule: Rule;
}

const KINDS = [
  "solid",
  "one-way",
  "ladder",
  "rope",
  "hazard",
  "slope-up",
  "slope-down",
  "spring",
  "empty",
];
const MEANING_KEYS = ["is", "cost", "opaque", "ignore_shape", "left", "right", "speed", "track"];
/** A new spring throws at this many tiles a second, until its rule is edited. */
const SPRING_SPEED = 38;
const MOST_LISTED = 300;

export const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

/** The keys of a rule that say what it matches. */
function matcher(rule: Rule): Rule {
  const keys = Object.entries(rule).filter(([key, value]) => {
    return !MEANING_KEYS.includes(key) && value !== null && value !== false;
  });
  return Object.fromEntries(keys);
}

const matchesAlike = (one: Rule, other: Rule): boolean =>
  JSON.stringify(matcher(one)) === JSON.stringify(matcher(other));

const namesCharacter = ({ chars }: Rule, { rule }: Entry): boolean =>
  typeof chars === "string" && typeof rule.chars === "string" && chars.includes(rule.chars);

/** Lists a document's contents beside their meanings, and hands back the rules file at each change. */
export function showMeanings(
  document: Document,
  file: string,
  tileSize: number,
  change: (file: string) => void,
): void {
  const entries = JSON.parse(document.inventory()) as Entry[];
  const settings = JSON.parse(rules_from_file(encode(file))) as {
    keep_legend?: boolean;
    rule?: Rule[];
  };
  const rules = settings.rule ?? [];

  const unruled = settings.keep_legend ? "as usual" : "no rule";

  const mean = (entry: Entry, is: string): void => {
    const kept = rules.filter((rule) => !matchesAlike(rule, entry.rule));
    // The last rule that matches decides, so a rule goes before those of narrower topics.
    const narrower = entries
      .slice(entries.indexOf(entry) + 1)
      .filter((it) => it.topic !== entry.topic);
    const place = kept.findIndex((rule) => narrower.some((it) => matchesAlike(rule, it.rule)));
    const speed = is === "spring" ? SPRING_SPEED * tileSize : undefined;
    if (is) kept.splice(place < 0 ? kept.length : place, 0, { ...matcher(entry.rule), is, speed });
    change(rules_file(JSON.stringify({ ...settings, rule: kept })));
  };

  const rows = entries.slice(0, MOST_LISTED).map((entry) => {
    const rule = rules.findLast((it) => matchesAlike(it, entry.rule) || namesCharacter(it, entry));
    const is = rule?.is ?? "";
    const options = [...new Set(["", ...KINDS, is])].map((kind) =>
      make("option", { value: kind, selected: kind === is }, kind || unruled),
    );
    const select = make("select", { ariaLabel: `${entry.topic} ${entry.name}` }, ...options);
    select.onchange = guarded(() => mean(entry, select.value));
    const title = `${entry.topic} ${entry.name}: ${count(entry.count, "use")}`;
    // An IntGrid value is called "Layer: value", and the value is what must not be cut off.
    const value = entry.topic === "value" ? entry.name.split(": ").reverse() : undefined;
    const [label, note] = value ?? [entry.name.trim() || JSON.stringify(entry.name), entry.topic];
    const name = make("span", { className: "name", title }, label, make("small", {}, note));
    return make("div", { className: "row" }, name, select);
  });
  const more = entries.length - rows.length;
  const rest = more > 0 ? `Rules written as text can match the other ${more}.` : "";
  // Keep the keyboard's place, as each change lists everything afresh.
  const focused = find("#meanings").querySelector(":focus")?.ariaLabel;
  find("#meanings").replaceChildren(...rows, make("p", { className: "note" }, rest));
  const selects = Array.from(find("#meanings").querySelectorAll("select"));
  selects.find(({ ariaLabel }) => ariaLabel === focused)?.focus();
  find("#warnings").textContent = document.warnings(encode(file)).join("\n");
  find<HTMLTextAreaElement>("#rules").value = file;
}
