/** Where to get a module from, if not from beside the package's own files. */
export type Source = string | URL | Response | ArrayBuffer | Uint8Array | WebAssembly.Module;

type Start<T> = (options: { module_or_path: Source }) => Promise<T>;

/** Node cannot fetch a file. Asking it for `fs` in this way keeps bundlers from looking for it. */
async function read(source: Source): Promise<Source> {
  if (!(source instanceof URL) || source.protocol !== "file:" || !("process" in globalThis)) {
    return source;
  }
  return process.getBuiltinModule("node:fs/promises").readFile(source);
}

/** Loads one WebAssembly module, once. */
export class Loader<T extends { memory: WebAssembly.Memory }> {
  readonly #name: string;
  readonly #start: Start<T>;
  #loading: Promise<T> | undefined;
  #exports: T | undefined;
  #doubles = new Float64Array();

  constructor(name: string, start: Start<T>) {
    this.#name = name;
    this.#start = start;
  }

  async load(source: Source): Promise<void> {
    this.#loading ??= read(source).then((found) => this.#start({ module_or_path: found }));
    try {
      this.#exports = await this.#loading;
    } catch (error) {
      this.#loading = undefined;
      throw error;
    }
  }

  /** The module's exports. It throws until the module has loaded. */
  ready(): T {
    if (this.#exports) return this.#exports;
    throw new Error(`call \`await init()\` from "${this.#name}" first`);
  }

  /** The module's memory. It holds only until the next call into the module. */
  doubles(): Float64Array {
    // Memory that grows leaves its old views empty.
    if (this.#doubles.length === 0) this.#doubles = new Float64Array(this.ready().memory.buffer);
    return this.#doubles;
  }
}
