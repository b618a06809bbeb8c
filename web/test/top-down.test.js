import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, Explored, Field, Grid, init, Searcher, step, unpack, Viewer } from "wayfare";

await init();

function gridOf(...rows) {
  const costs = (x, y) => ({ "#": 0, ".": 1 })[rows[y][x]] ?? Number(rows[y][x]);
  return new Grid({ width: rows[0].length, height: rows.length, costs });
}

/** Costs to a goal by plain relaxation, which shares nothing with the library. */
function reference({ width, height }, costs, goal, moves) {
  const cost = (x, y) => (x >= 0 && x < width && y >= 0 && y < height ? costs[y * width + x] : 0);
  const distances = new Array(width * height).fill(Infinity);
  distances[goal.y * width + goal.x] = 0;
  const offsets = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]));
  for (const queue = [goal]; queue.length > 0;) {
    const { x, y } = queue.shift();
    for (const [dx, dy] of offsets) {
      if (!cost(x + dx, y + dy) || !cost(x + dx, y) || !cost(x, y + dy)) continue;
      if (moves === 4 && dx && dy) continue;
      const distance = distances[y * width + x] + Math.hypot(dx, dy) * cost(x, y);
      if (distance < distances[(y + dy) * width + x + dx] - 1e-9) {
        distances[(y + dy) * width + x + dx] = distance;
        queue.push({ x: x + dx, y: y + dy });
      }
    }
  }
  return distances;
}

test("paths and fields agree with a plain search", () => {
  let state = 1;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  for (let round = 0; round < 16; round++) {
    const [size, moves, most] = [{ width: 23, height: 17 }, round & 1 ? 4 : 8, round & 2 ? 5 : 1];
    const costs = Array.from({ length: 23 * 17 }, () => (below(5) ? 1 + below(most) : 0));
    const goal = { x: below(23), y: below(17) };
    costs[goal.y * 23 + goal.x] = 1;
    const grid = new Grid({ ...size, costs });
    if (round & 4) grid.prepare({ moves });
    const [searcher, field] = [new Searcher(grid, { moves }), new Field(grid, { moves })];
    const all = new Field(grid, { moves }).toward([goal]).distances();
    field.toward([goal]);
    reference(size, costs, goal, moves).forEach((expected, index) => {
      const from = [index % 23, Math.floor(index / 23)];
      for (const found of [searcher.path(from, goal).cost, field.distance(from), all[index]]) {
        assert.ok(found === expected || Math.abs(found - expected) < 1e-3, `${found} ${expected}`);
      }
    });
  }
});

test("a path lists its turns, its cells or smooth lines", () => {
  const grid = gridOf("....", "....");
  const list = (points) => grid.path([0, 0], { x: 3, y: 1 }, { points }).points;
  assert.deepEqual([list("turns").length, list("cells").length], [3, 4]);
  assert.deepEqual(list("smooth"), unpack([0, 0, 3, 1]));
  assert.equal(grid.path([0, 0], [3, 1]).points.length, 3, "options last for one call");
});

test("every outcome has its name", () => {
  const grid = gridOf("..#.");
  const status = (...query) => grid.path(...query).status;
  assert.equal(status([0, 0], [1, 0]), "complete");
  assert.equal(status([0, 0], [3, 0], { orNearest: true }), "nearest");
  assert.equal(status([2, 0], [0, 0]), "start-blocked");
  assert.equal(status([0, 0], [2, 0]), "goal-blocked");
  assert.equal(status([-1, 0], [0, 0]), "start-off-map");
  assert.equal(status([0, 0], [9, 0]), "goal-off-map");
  assert.equal(grid.pathToAny([0, 0], []).status, "no-goals");
  assert.equal(grid.pathToAny([0, 0], Int32Array.of(3, 0, 1, 0)).cost, 1);
  assert.deepEqual(grid.path([0, 0], [3, 0]), {
    status: "unreachable",
    cost: Infinity,
    points: [],
  });
  assert.equal(grid.connected([0, 0], [3, 0]), false);
});

test("every part of the movement rule counts", () => {
  const cost = (rows, options) => gridOf(...rows).path([0, 0], [1, 1], options).cost;
  assert.equal(cost([".#", ".."]), 2);
  assert.equal(cost([".#", ".."], { corners: "one", diagonal: "one" }), 1);
  assert.equal(cost([".#", "#."], { corners: "one" }), Infinity);
  assert.equal(cost([".#", "#."], { corners: "always", diagonal: "one" }), 1);
  assert.equal(cost(["..", ".."], { size: 2 }), Infinity);
  assert.equal(cost([".9", "#."], { prices: { 9: 0, 0: 2 } }), 3);
});

test("a search under a budget resumes, while the memory grows", () => {
  const grid = new Grid({ width: 100, height: 100, costs: (x, y) => 1 + ((x * y) % 5) });
  const searcher = new Searcher(grid, { budget: 500 });
  assert.equal(searcher.path([0, 0], [99, 99]).status, "working");
  new Field(new Grid({ width: 2000, height: 2000 })).toward([[0, 0]]).work(Infinity);
  let path;
  do path = searcher.path([0, 0], [99, 99]);
  while (path.status === "working");
  assert.equal(path.cost, grid.path([0, 0], [99, 99]).cost);
});

test("a field follows edits, weights, ranges and threats", () => {
  const grid = gridOf(".....");
  const field = new Field(grid).toward(unpack([0, 0, 4, 0]), [0, 3]);
  assert.deepEqual(step([3, 0], field.nextStep([3, 0])), { x: 2, y: 0 });
  grid.set([1, 0], 0);
  assert.deepEqual(field.path([3, 0]), unpack([3, 0, 4, 0]));
  assert.equal(field.awayFrom([[2, 0]]).nextStep([3, 0]), "east");
  assert.deepEqual(
    new Field(grid, { range: 1 }).toward([[4, 0]]).cells(),
    Int32Array.of(3, 0, 4, 0),
  );
  assert.throws(() => field.toward([[5, 0]]), /5,0 is off the map/);
});

test("sight stops at what is opaque, and exploring leads on", () => {
  const grid = gridOf("..#..");
  const [view, explored] = [new Viewer(grid), new Explored(grid)];
  explored.add(view.shown([0, 0]));
  assert.deepEqual([explored.has([2, 0]), explored.frontier()], [true, Int32Array.of(3, 0)]);
  assert.equal(grid.sees([0, 0], [4, 0]), false);
  grid.setOpaque([2, 0], false);
  assert.equal(grid.sees([0, 0], [4, 0]), true);
  assert.equal(view.seen([0, 0], 3).length, 2 * 4);
});

test("a crowd crosses without two agents on one cell", () => {
  const crowd = new Crowd(gridOf("...#...", ".......", "...#..."));
  const ids = [0, 1, 2].flatMap((y) =>
    [0, 6].map((x) => crowd.spawn([x, y], { type: "go-to", cell: [6 - x, y] })),
  );
  for (let tick = 0; tick < 60; tick++) {
    const before = new Map(ids.map((id) => [id, crowd.cell(id)]));
    crowd.tick();
    assert.equal(new Set(unpack(crowd.cells()).map(({ x, y }) => `${x},${y}`)).size, 6);
    assert.equal(crowd.steps().length, 6);
    for (const { agent, from, to } of crowd.steps().filter(({ type }) => type === "moved")) {
      assert.deepEqual([from, to], [before.get(agent), crowd.cell(agent)]);
    }
  }
  assert.deepEqual(new Set(ids.map((id) => crowd.status(id))), new Set(["arrived"]));
  assert.deepEqual([...crowd.ids()], ids);
  assert.deepEqual([...crowd.positions().subarray(0, 2)], [6.5, 0.5]);
});

test("a crowd reports catches, bumps and why an agent is stuck", () => {
  const crowd = new Crowd(gridOf("....#."));
  const player = crowd.spawn([0, 0], { type: "manual" });
  const agent = crowd.spawn([3, 0], { type: "chase", target: player });
  crowd.steer(player, "east");
  assert.deepEqual(crowd.tick(), [{ type: "caught", agent, target: player }]);
  crowd.tick();
  assert.deepEqual(
    crowd.steps().find((it) => it.agent === agent),
    { type: "bumped", agent, other: player },
  );

  assert.equal(crowd.remove(player), true);
  assert.notEqual(crowd.spawn([0, 0], { type: "idle" }), player);
  assert.throws(() => crowd.cell(player), /not in this crowd/);
  assert.deepEqual(crowd.tick(), [{ type: "stuck", agent, reason: "target-gone" }]);
  crowd.setBehaviour(agent, { type: "go-to", cell: [5, 0] });
  crowd.tick();
  assert.equal(crowd.stuckReason(agent), "no-path");
  crowd.setAgent(agent, { type: "go-to", cell: [5, 0] }, { prices: { 0: 1 } });
  for (let tick = 0; tick < 4; tick++) crowd.tick();
  assert.equal(crowd.occupant([5, 0]), agent);
});

test("each behaviour does its own thing", () => {
  const end = (behaviour) => {
    const crowd = new Crowd(gridOf(".".repeat(12)));
    const agent = crowd.spawn([5, 0], behaviour);
    for (let tick = 0; tick < 3; tick++) crowd.tick();
    return crowd.cell(agent).x;
  };
  assert.equal(end({ type: "hold" }), 5);
  assert.equal(end({ type: "go-to-any", cells: unpack([0, 0, 7, 0]) }), 7);
  assert.equal(end({ type: "patrol", cells: unpack([7, 0, 0, 0]) }), 6);
  assert.equal(end({ type: "greedy", target: [0, 0], order: "mirror" }), 2);
  assert.equal(end({ type: "flee", target: [4, 0], range: 6 }), 8);
  assert.equal(end({ type: "keep-distance", target: [0, 0], near: 2, far: 3 }), 3);
  assert.ok(Math.abs(end({ type: "wander", radius: 1 }) - 5) <= 1);
});
