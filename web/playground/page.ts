/** Small things that every part of the page needs. Text from a file only ever becomes text nodes. */

export function find<T extends HTMLElement = HTMLElement>(selector: string): T {
  const found = document.querySelector<T>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function swatch(colour: string): HTMLElement {
  const element = make("span", { className: "swatch" });
  element.style.background = colour;
  return element;
}

/** Fills a group with radio buttons, of which the first is chosen. */
export function choices(group: HTMLElement, names: string[], choose: (name: string) => void): void {
  const buttons = names.map((value, index) => {
    const input = make("input", { type: "radio", name: group.id, value, checked: index === 0 });
    input.onchange = guarded(() => choose(value));
    return make("label", {}, input, value);
  });
  group.replaceChildren(...buttons);
}

export function showError(error: unknown): void {
  find("#message pre").textContent = error instanceof Error ? error.message : String(error);
  find("#message").hidden = false;
}

export function hideError(): void {
  find("#message").hidden = true;
}

/** A handler that shows its error, or else takes away the last one. */
export function guarded<Parameters extends unknown[]>(
  work: (...parameters: Parameters) => void | Promise<void>,
): (...parameters: Parameters) => void {
  return (...parameters) => {
    hideError();
    try {
      void work(...parameters)?.catch(showError);
    } catch (error) {
      showError(error);
    }
  };
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** Turns the time between frames into a whole number of ticks. */
export class Clock {
  #owed = 0;

  ticks(seconds: number, ticksPerSecond: number): number {
    this.#owed += seconds * ticksPerSecond;
    const ticks = Math.floor(this.#owed);
    this.#owed -= ticks;
    return ticks;
  }
}
