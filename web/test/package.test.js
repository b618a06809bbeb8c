import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, createServer, preview } from "vite";
import { launch, onPage, shows } from "./browser.js";

const root = mkdtempSync(join(tmpdir(), "wayfare-"));
const run = (command, ...parameters) => String(execFileSync(command, parameters, { cwd: root }));
const settings = { root, configFile: false, logLevel: "error" };
let browser;

before(async () => {
  writeFileSync(join(root, "package.json"), '{ "type": "module" }');
  const [{ filename }] = JSON.parse(run("npm", "pack", "--ignore-scripts", "--json", resolve()));
  run("npm", "install", "--offline", filename);
  symlinkSync(resolve("node_modules/phaser"), join(root, "node_modules/phaser"));
  cpSync("examples/phaser", root, { recursive: true });
  browser = await launch();
});

after(async () => {
  await browser?.close();
  rmSync(root, { recursive: true });
});

test("the manual's examples type-check and run in Node", () => {
  const manual = readFileSync("../docs/javascript.md", "utf8");
  const examples = Array.from(manual.matchAll(/```ts\n(.*?)```/gs), ([, code], index) => {
    writeFileSync(join(root, `example${index}.ts`), code);
    return `example${index}`;
  });
  assert.ok(examples.length >= 5);
  const options = ["--strict", "--module", "nodenext", "--target", "es2022"];
  run(resolve("node_modules/.bin/tsc"), ...options, ...examples.map((name) => `${name}.ts`));
  assert.match(run("node", "example0.js"), /^complete/);
  for (const name of examples.slice(1)) run("node", `${name}.js`);
});

for (const entry of ["wayfare", "wayfare/platformer", "wayfare/snakes"]) {
  test(`all of ${entry} is under 250 KB gzipped`, async (context) => {
    writeFileSync(join(root, "all.js"), `import * as all from "${entry}"; globalThis.all = all;`);
    const options = { write: false, rolldownOptions: { input: join(root, "all.js") } };
    const { output } = await build({ ...settings, build: options });
    const sizes = output.map((file) => gzipSync(file.code ?? file.source, { level: 9 }).length);
    context.diagnostic(
      `gzipped bytes: ${output.map((file, at) => `${file.fileName} ${sizes[at]}`)}`,
    );
    assert.equal(output.filter(({ fileName }) => fileName.endsWith(".wasm")).length, 1);
    assert.ok(sizes.reduce((sum, size) => sum + size) < 250_000);
  });
}

test("a pilot drives a Phaser sprite to its goal, in Vite's build", async () => {
  await build(settings);
  const server = await preview({ ...settings, preview: { port: 0 } });
  await onPage(browser, server.resolvedUrls.local[0], async (page) => {
    const [x, y] = (await shows(page, "output", /arrived/)).match(/\d+/g).map(Number);
    assert.ok(Math.abs(x - 80) < 8 && y === 96, `it arrived at ${x}, ${y}`);
    await page.locator("canvas").click({ position: { x: 700, y: 370 } });
    await shows(page, "output", /arrived at (69|70)\d, 384/);
  }).finally(() => server.close());
});

test("the modules load from Vite's development server", async () => {
  const script = `
    import { Grid, init } from "wayfare";
    import * as levels from "wayfare/levels";
    import * as platformer from "wayfare/platformer";
    await Promise.all([init(), platformer.init(), levels.init()]);
    document.body.append(new Grid(levels.readLevel("a.txt", "..").grid).path([0, 0], [1, 0]).status);`;
  writeFileSync(join(root, "index.html"), `<body><script type="module">${script}</script></body>`);
  const server = await (await createServer({ ...settings, server: { port: 0 } })).listen();
  await onPage(browser, server.resolvedUrls.local[0], (page) =>
    shows(page, "body", "complete"),
  ).finally(() => server.close());
});
