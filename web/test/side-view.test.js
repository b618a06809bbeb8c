import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Actor,
  builtInCharacter,
  Buttons,
  init,
  JumpGraph,
  Pilot,
  Tile,
  unpack,
} from "wayfare/platformer";

await init();

const PIT = ["..........", "..........", "..........", "..........", "###....###"];
const [WEST, EAST] = [
  { x: 24, y: 64 },
  { x: 136, y: 64 },
];

function drive(graph, pilot, actor = new Actor(graph, WEST)) {
  let ticks = 0;
  do actor.step(pilot.tick(actor.observed(), 1 / 60));
  while (pilot.status === "moving" && ++ticks < 2000);
  return actor.observed();
}

function sent(graph, goal = EAST, preferences = undefined) {
  const pilot = new Pilot(graph, preferences);
  pilot.goTo(goal);
  return pilot;
}

test("a pilot jumps a pit by buttons", () => {
  const graph = new JumpGraph({ rows: PIT }, "hero");
  const route = graph.route(graph.feetIn([1, 3]), EAST);
  assert.deepEqual([route.status, route.end, route.links[0].moves], ["complete", EAST, ["jump"]]);
  assert.deepEqual(
    graph.platforms().map(({ kind }) => kind),
    ["floor", "floor"],
  );
  assert.ok(graph.links().every(({ from, to, points }) => from < 2 && to < 2 && points.length > 1));
  const pilot = sent(graph);
  const { position, contact } = drive(graph, pilot);
  assert.deepEqual([pilot.status, contact], ["arrived", "floor"]);
  assert.ok(Math.abs(position.x - EAST.x) < 4);
});

test("preferences and failures have their names", () => {
  const graph = new JumpGraph({ rows: PIT }, "hero");
  const status = (...query) => graph.route(...query).status;
  assert.equal(status(WEST, EAST, { forbid: ["jump"] }), "unreachable");
  assert.equal(status(WEST, EAST, { forbid: ["jump"], orNearest: true }), "nearest");
  assert.equal(
    status(WEST, EAST, { avoid: [{ x: 70, y: -99, width: 9, height: 999 }] }),
    "unreachable",
  );
  assert.equal(status(WEST, EAST, { prices: { jump: 9 }, fragile: "never" }), "complete");
  const rock = new JumpGraph({ width: 9, height: 9, tiles: () => Tile.Solid }, "hero");
  assert.equal(rock.route(WEST, EAST).status, "start-blocked");
  assert.equal(status(WEST, [999, 0]), "goal-off-map");
  assert.equal(status(WEST, [80, 0]), "goal-blocked");
  const pilot = sent(graph, EAST, { forbid: ["jump"] });
  drive(graph, pilot);
  assert.deepEqual([pilot.status, pilot.reason], ["no-route", "unreachable"]);
});

test("edits change what can be reached", () => {
  const graph = new JumpGraph({ rows: PIT }, "walker");
  const crosses = () => unpack(graph.reach(WEST)).some(({ x }) => x === 9);
  assert.equal(crosses(), false);
  const bridge = graph.addShape({
    rect: { x: 48, y: 64, width: 64, height: 4 },
    material: "solid",
  });
  assert.equal(crosses(), true);
  assert.deepEqual([graph.removeShape(bridge), graph.removeShape(bridge)], [true, false]);
  assert.equal(crosses(), false);
  for (let x = 3; x < 7; x++) graph.setTile([x, 4], Tile.OneWay);
  assert.equal(crosses(), true);
});

test("a gradual bake ends with the same graph", () => {
  const graph = new JumpGraph({ rows: PIT }, "hero", { gradual: true });
  assert.equal(graph.route(WEST, EAST).status, "still-baking");
  while (!graph.work(100)) assert.ok(graph.progress <= 1);
  assert.deepEqual(graph.links(), new JumpGraph({ rows: PIT }, "hero").links());
});

test("a pilot rides a moving platform, and waits at a door", () => {
  const ferry = {
    rect: { x: 48, y: 64, width: 24, height: 4 },
    offsets: [[40, 0]],
    speed: 20,
    pause: 0.5,
  };
  const graph = new JumpGraph({ rows: PIT, movers: [ferry] }, "walker");
  assert.equal(graph.moverAt(0, 1).x, 68);
  assert.ok(Math.abs(drive(graph, sent(graph)).position.x - EAST.x) < 4);

  graph.removeMover(0);
  const door = graph.addShape({
    rect: { x: 0, y: 48, width: 16, height: 16 },
    material: "door",
    exit: EAST,
  });
  const pilot = sent(graph);
  drive(graph, pilot);
  assert.deepEqual([pilot.status, pilot.door], ["at-door", door]);
});

test("a character is given as its file would give it", () => {
  const own = { width: 10, height: 14, runSpeed: 90, jumpHeight: 40, timeToApex: 0.4 };
  const actor = new Actor(new JumpGraph({ rows: PIT }, own), WEST);
  const heights = Array.from({ length: 40 }, () => {
    actor.step(Buttons.Jump);
    return WEST.y - actor.observed().position.y;
  });
  assert.ok(Math.abs(Math.max(...heights) - 40) < 0.5);

  assert.equal(builtInCharacter("ninja", 32).dash.speed, 2 * builtInCharacter("ninja").dash.speed);
  const refuses = (change, message) =>
    assert.throws(() => new JumpGraph({ rows: PIT }, { ...own, ...change }), message);
  refuses({ runSpeed: -1 }, /`runSpeed` must be from/);
  refuses({ runSped: 1 }, /unknown field `runSped`/);
  refuses({ gravity: 900 }, /either `gravity`.*`jumpHeight`/);
});

test("a pilot jumps for the coin that it can reach, and a respawn keeps the clock", () => {
  const graph = new JumpGraph({ rows: PIT }, "hero");
  const [high, low] = [-200, 10].map((y) => ({ touch: { x: 140, y, width: 8, height: 8 } }));
  assert.equal(graph.routeToAny(WEST, [high, low]).goal, 1);
  const [pilot, actor] = [sent(graph, low), new Actor(graph, WEST)];
  let touched = false;
  for (let tick = 0; tick < 300; tick++) {
    graph.beginFrame();
    actor.step(pilot.tick(actor.observed(), 1 / 60));
    const { x, y } = actor.observed().position;
    touched ||= Math.abs(x - 144) < 10 && y < 34;
  }
  assert.deepEqual([touched, pilot.status], [true, "arrived"]);
  actor.place(WEST);
  assert.ok(Math.abs(actor.observed().time - 5) < 1e-3);
});
