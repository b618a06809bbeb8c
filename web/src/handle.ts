/// <reference lib="esnext.disposable" preserve="true" />

/** An object that lives in the WebAssembly's memory. */
export abstract class Handle<Raw extends { free(): void }> {
  readonly #name: string;
  #raw: Raw | undefined;

  /** @internal */
  constructor(loader: { ready(): unknown }, name: string, create: () => Raw) {
    loader.ready();
    this.#name = name;
    this.#raw = create();
  }

  /** @internal */
  get raw(): Raw {
    if (this.#raw) return this.#raw;
    throw new Error(`this ${this.#name} has been freed`);
  }

  /** Gives back its memory now, instead of when it is collected. Any later use throws. */
  free(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }

  [Symbol.dispose](): void {
    this.free();
  }
}
