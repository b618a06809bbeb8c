/** Gets files from the user, and tells what each is for. */

import { find, guarded } from "../page.js";

export interface Source {
  name: string;
  bytes: Uint8Array;
  /** A `part` is a tileset, a template or one level of an LDtk project. */
  role: "level" | "part" | "rules" | "character";
}

/** The level readers take no larger file, and reading one could fill the memory. */
const MAX_BYTES = 130 << 20;
const PICTURES_AND_SOUNDS = /\.(png|jpe?g|gif|webp|bmp|svg|ase(prite)?|psd|wav|ogg|mp3)$/i;

function roleOf(name: string, bytes: Uint8Array): Source["role"] {
  // Dropping zeros lets the same test serve for UTF-16.
  const has = (pattern: RegExp): boolean =>
    pattern.test(new TextDecoder().decode(bytes).replaceAll("\0", ""));
  if (/\.toml$/i.test(name)) return has(/^\W*(run_speed|width|gravity)\b/m) ? "character" : "rules";
  const isPart = /\.json$/i.test(name)
    ? has(/"tilecount"|"template"/) && !has(/"layers"/)
    : /\.(tsx|tsj|tx|tj|ldtkl)$/i.test(name);
  return isPart ? "part" : "level";
}

async function read(files: File[]): Promise<Source[]> {
  const wanted = files.filter(({ name }) => !PICTURES_AND_SOUNDS.test(name) && name[0] !== ".");
  if (files.length > 0 && wanted.length === 0) {
    throw new Error(`${files[0].name}: this is no level. Drop a Tiled, LDtk or text file.`);
  }
  const sources = wanted.map(async (file) => {
    const { name, size } = file;
    if (size > MAX_BYTES) throw new Error(`${name}: a file can be at most ${MAX_BYTES >> 20} MB`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    return { name, bytes, role: roleOf(name, bytes) };
  });
  return Promise.all(sources);
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile)
    return [await new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail))];
  const [reader, files] = [(entry as FileSystemDirectoryEntry).createReader(), [] as File[]];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((done, fail) =>
      reader.readEntries(done, fail),
    );
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}

/** Hands over the files that are chosen, and the files and folders that are dropped anywhere. */
export function onSources(use: (sources: Source[]) => void): void {
  const input = find<HTMLInputElement>("#files");
  input.onchange = guarded(async () => {
    const files = Array.from(input.files ?? []);
    // Choosing the same file again, after saving it in an editor, must count as a change.
    input.value = "";
    use(await read(files));
  });

  const { body } = document;
  body.ondragover = (event) => {
    event.preventDefault();
    body.classList.add("dropping");
  };
  body.ondragleave = () => body.classList.remove("dropping");
  body.ondrop = guarded(async (event: DragEvent) => {
    event.preventDefault();
    body.classList.remove("dropping");
    const files = Array.from(event.dataTransfer?.items ?? [], async (item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
    });
    const sources = await read((await Promise.all(files)).flat());
    if (location.hash === "#games") location.hash = "studio";
    use(sources);
  });
}
