import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { build, preview } from "vite";
import { init, readCharacter, readLevel } from "wayfare/levels";
import { launch, onPage, shows } from "./browser.js";

const SAMPLES = "../crates/wayfare-levels/tests/samples";
const PIT =
  `${".".repeat(30)}\n`.repeat(7) +
  "S............................G\n" +
  `${"#".repeat(9)}${".".repeat(12)}${"#".repeat(9)}\n`;
let browser, server;

before(async () => {
  const settings = { root: "playground", logLevel: "error" };
  await build(settings);
  [browser, server] = await Promise.all([
    launch(),
    preview({ ...settings, preview: { port: 0 } }),
    init(),
  ]);
});

after(() => Promise.all([browser?.close(), server?.close()]));

const playground = (name, use) =>
  test(name, () =>
    onPage(browser, server.resolvedUrls.local[0], async (page) => {
      await shows(page, "#figures", /\d+ links/);
      await use(page);
    }),
  );

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFileSync(await download.path(), "utf8");
}

/** Where on the screen the middle of a cell of `PIT` is. */
async function onPit(page, x, y) {
  const box = await page.locator("#stage").boundingBox();
  const scale = (box.width - 28) / 30;
  return [box.x + 14 + (x + 0.5) * scale, box.y + box.height / 2 + (y - 4) * scale];
}

playground("ground comes within reach while a slider is still held", async (page) => {
  await drop(page, { "pit.txt": PIT });
  await shows(page, "#markers", /Gcannot stand/);
  const slider = await page.getByRole("slider", { name: "Run speed" }).boundingBox();
  await page.mouse.move(slider.x + slider.width / 3, slider.y + 7);
  await page.mouse.down();
  await page.mouse.move(slider.x + slider.width, slider.y + 7, { steps: 4 });
  await shows(page, "#markers", /Gcan stand/);
  await page.mouse.up();
  assert.equal(readCharacter(await downloaded(page, "#save-character")).runSpeed, 400);
});

playground("a painted bridge carries the character, and can be undone", async (page) => {
  await drop(page, { "pit.txt": PIT });
  await shows(page, "#markers", /Gcannot stand/);
  await page.getByRole("radio", { name: "One-way" }).check();
  await page.mouse.move(...(await onPit(page, 9, 8)));
  await page.mouse.down();
  await page.mouse.move(...(await onPit(page, 20, 8)));
  await page.mouse.up();
  await shows(page, "#markers", /Gcan stand/);
  await page.getByRole("radio", { name: "Send" }).check();
  await page.mouse.click(...(await onPit(page, 24, 7)));
  await shows(page, "#doing", "Arrived");
  assert.equal(
    await downloaded(page, "#save-level"),
    PIT.replace("#............#", "#============#"),
  );
  await page.click("#undo");
  await shows(page, "#markers", /Gcannot stand/);
});

playground("a map waits for its tileset, and its layers can be given meanings", async (page) => {
  const parts = ["parts/stone.tsx", "parts/spring.tx"];
  await page.setInputFiles("#files", `${SAMPLES}/keep.tmx`);
  await shows(page, "#message", /stone\.tsx/);
  await page.setInputFiles(
    "#files",
    parts.map((part) => `${SAMPLES}/${part}`),
  );
  await page.getByLabel("layer Ground", { exact: true }).selectOption("hazard");
  const files = Object.fromEntries(
    ["keep.tmx", ...parts].map((name) => [name, readFileSync(`${SAMPLES}/${name}`)]),
  );
  const { rows } = readLevel("keep.tmx", files, { rules: await downloaded(page, "#save-rules") });
  assert.match(rows.at(-1), /\^\^\^/);

  await page.setInputFiles("#files", [`${SAMPLES}/keep.toml`, "../levels/characters/knight.toml"]);
  await shows(page, '[aria-label="class Lift"]', "moving-platform");
  assert.equal(await page.inputValue('[name="height"]'), "28");
  assert.equal(await downloaded(page, "#save-rules"), readFileSync(`${SAMPLES}/keep.toml`, "utf8"));
});

playground("a dropped folder gives a project the level files inside it", async (page) => {
  const folder = mkdtempSync(join(tmpdir(), "wayfare-"));
  for (const name of ["mine.ldtk", "mine"]) {
    cpSync(join(SAMPLES, name), join(folder, name), { recursive: true });
  }
  // Only the browser itself can make a drop that holds a folder.
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
  await shows(page, "#level", "Shaft").finally(() => rmSync(folder, { recursive: true }));
  assert.equal(await page.isVisible("#message"), false);
});

playground("an LDtk project offers its levels", async (page) => {
  await page.setInputFiles("#files", [`${SAMPLES}/mine.ldtk`, `${SAMPLES}/mine/Shaft.ldtkl`]);
  await shows(page, "#level", "Shaft");
  await page.selectOption("#level", { index: 1 });
  await shows(page, "#figures", /platform/);
  assert.equal(await page.isVisible("#message"), false);
});

playground("names stay text, and a bad file leaves the level open", async (page) => {
  const [name, escaped] = ["<marquee>x", "&lt;marquee&gt;x"];
  const map = `<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="${escaped}"><object name="${escaped}" x="1" y="1"/></objectgroup></map>`;
  await drop(page, { [`${name}.tmx`]: map });
  for (const part of ["#file", "#meanings", "#markers"]) await shows(page, part, name);
  await drop(page, { [`${name}.tmj`]: '{"layers": [' });
  await shows(page, "#message", `${name}.tmj`);
  await drop(page, { "hero.toml": "width = -1" });
  await shows(page, "#message", /hero\.toml/);
  assert.equal(await page.locator("marquee").count(), 0);
  assert.equal(await page.inputValue("#file"), `${name}.tmx`);
});

playground("each game runs, takes keys, and plays on the studio's level", async (page) => {
  await page.click("#games-tab");
  const picture = () => page.locator("#screen canvas").evaluate((canvas) => canvas.toDataURL());
  const seen = new Set();
  for (const name of ["chase", "platformer", "snake", "worm", "rogue"]) {
    await page.getByRole("radio", { name }).check();
    await page.locator("#screen").press("p");
    await shows(page, "#caption", /paused/i);
    seen.add(await picture());
  }
  await page.check("#own-level");
  await page.locator("#screen").press("p");
  await shows(page, "#caption", /paused/i);
  assert.equal(seen.add(await picture()).size, 6);
  assert.equal(await page.isVisible("#message"), false);
});
