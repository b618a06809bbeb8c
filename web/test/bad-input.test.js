import assert from "node:assert/strict";
import { test } from "node:test";
import * as wayfare from "wayfare";
import { Actor, init, JumpGraph, Pilot } from "wayfare/platformer";
import { Arena, init as initSnakes, SnakeBoard, SnakePilot, Worm } from "wayfare/snakes";

const { Crowd, Explored, Field, Grid, Searcher, Viewer } = wayfare;

test("a call before init says what to do", async () => {
  assert.throws(() => new Grid({ width: 1, height: 1 }), /await init\(\)/);
  await assert.rejects(wayfare.init(Uint8Array.of(1, 2, 3)));
  await Promise.all([wayfare.init(), wayfare.init(), init(), initSnakes()]);
});

/** Sound arguments for every constructor, and for every method that takes any. */
function world() {
  const [cell, other, point] = [{ x: 1, y: 1 }, [3, 2], { x: 24, y: 32 }];
  const box = { x: 1, y: 2, width: 8, height: 4 };
  const walker = { moves: 4, corners: "one", diagonal: "one", size: 1, prices: { 2: 1 } };
  const agent = { ...walker, speed: 1, chance: 1, slowedByCost: true, immovable: true, sight: 3 };
  const search = { ...walker, points: "smooth", orNearest: true, budget: 99 };
  const seen = { position: point, velocity: [0, 0], contact: "floor", time: 0 };
  const wishes = {
    forbid: ["dash"],
    prices: { jump: 1 },
    avoid: [{ ...box, seconds: 1 }],
    fragile: "never",
  };
  const door = { rect: box, material: "door", exit: point, seconds: 1, automatic: true };
  const mover = { rect: box, offsets: [[8, 0]], speed: 20, pause: 1 };
  const spring = {
    polygon: [
      [0, 0],
      [4, 0],
      [4, 4],
    ],
    material: "spring",
    velocity: [0, -99],
  };
  const terrain = {
    rows: ["...", "...", "###"],
    tileSize: 16,
    edges: { top: "wall" },
    shapes: [spring],
  };
  const character = {
    width: 8,
    height: 8,
    runSpeed: 90,
    gravity: 900,
    jumpSpeed: 99,
    airJumps: 0,
    dash: { speed: 200, duration: 0.1 },
  };

  const [grid, graph] = [
    new Grid({ width: 5, height: 4 }),
    new JumpGraph({ rows: terrain.rows }, "walker"),
  ];
  const [board, arena] = [
    new SnakeBoard({ width: 6, height: 6 }),
    new Arena({ width: 99, height: 99 }),
  ];
  const crowd = new Crowd(grid);
  const [id, snake] = [crowd.spawn([0, 0], { type: "idle" }), board.spawn([3, 3], "east", 2)];
  const flee = { type: "flee", target: [4, 3], range: 3 };
  return [
    [
      grid,
      [{ width: 2, height: 1, costs: [1, 2], opaque: [0, 1] }],
      {
        cost: [cell],
        set: [cell, 2],
        isOpaque: [cell],
        setOpaque: [cell, true],
        sees: [cell, other],
        connected: [cell, other, { size: 1 }],
        prepare: [{ moves: 4 }],
        path: [cell, other, search],
        pathToAny: [cell, [other], search],
      },
    ],
    [new Searcher(grid), [grid, search], { path: [cell, other], pathToAny: [cell, [other]] }],
    [
      new Field(grid),
      [grid, { ...walker, range: 9, boldness: 2 }],
      {
        toward: [[cell], [1]],
        awayFrom: [[cell], [1]],
        work: [9],
        distance: [cell],
        nextStep: [cell],
        path: [cell],
      },
    ],
    [new Viewer(grid), [grid], { seen: [cell, 3], shown: [cell, 3] }],
    [new Explored(grid), [grid], { add: [[cell]], has: [cell] }],
    [
      crowd,
      [grid, { seed: 1, budget: 99 }],
      {
        spawn: [cell, flee, agent],
        scatter: [1, { type: "wander", radius: 2 }, agent],
        remove: [id],
        place: [id, cell],
        setBehaviour: [id, flee],
        setSpeed: [id, 1],
        setAgent: [id, flee, agent],
        steer: [id, "east"],
        has: [id],
        occupant: [cell],
        cell: [id],
        position: [id, 1],
        status: [id],
        stuckReason: [id],
        positions: [1],
      },
    ],
    [
      graph,
      [terrain, character, { gradual: true }],
      {
        work: [9],
        feetIn: [cell],
        setTile: [cell, 1],
        addShape: [door],
        removeShape: [0],
        addMover: [mover],
        removeMover: [0],
        moverAt: [0, 1],
        route: [seen, point, wishes],
        routeToAny: [point, [point], wishes],
        beginFrame: [9],
        reach: [point, wishes],
      },
    ],
    [
      new Pilot(graph),
      [graph, wishes],
      {
        setPreferences: [wishes],
        goTo: [point],
        goToAny: [[point, { touch: box }]],
        chase: [seen],
        follow: [seen, 9],
        patrol: [[point]],
        roam: [1],
        tick: [seen, 0.1],
      },
    ],
    [new Actor(graph, point), [graph, seen], { step: [1], place: [point] }],
    [
      board,
      [{ width: 3, height: 3, edges: "wrap", tail: "solid", opposite: "reverse", seed: 1 }],
      {
        occupant: [cell],
        addObstacle: [cell],
        addFood: [cell],
        clear: [cell],
        spawn: [cell, "east", 1],
        remove: [snake],
        length: [snake],
        heading: [snake],
        cells: [snake],
        segments: [snake],
        steer: [snake, "north"],
        reverse: [snake],
        grow: [snake, 1],
        shrink: [snake, 1],
        step: [snake, "north"],
      },
    ],
    [new SnakePilot(board, snake), [board, snake], {}],
    [arena, [{ width: 9, height: 9, edges: "wrap" }], { addObstacle: [box], removeObstacle: [0] }],
    [
      new Worm(arena),
      [
        arena,
        { head: point, seed: 1, length: 3, dotSize: 4, bearings: 8, turns: [1], escapes: [2] },
      ],
      {
        advance: [9],
        lead: [point],
        setGoal: [point],
        setLength: [2],
        dots: [1],
        touch: [point],
        overlaps: [box],
      },
    ],
  ];
}

/** Every copy of a value in which one part, or the whole, is replaced. */
function* spoilt(value, bad, path = "") {
  yield [bad, path];
  if (value?.constructor !== Object && !Array.isArray(value)) return;
  for (const key of Object.keys(value)) {
    for (const [part, ...where] of spoilt(value[key], bad, `${path}.${key}`)) {
      yield [Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: part }), ...where];
    }
  }
}

/** Calls everything with each argument spoilt, and hands over the error, if there is one. */
function sweep(bad, judge) {
  world().forEach(([object, forNew, methods], index) => {
    for (const [name, sound] of [["new", forNew], ...Object.entries(methods)]) {
      const call = (target, given) =>
        name === "new" ? new object.constructor(...given) : target[name](...given);
      call(world()[index][0], sound);
      for (const [given, path] of [...spoilt(sound, bad)].slice(1)) {
        const objects = world().map(([each]) => each);
        const target = objects[index];
        let error;
        try {
          call(target, given);
          if (target instanceof Crowd || target instanceof SnakeBoard) target.tick();
        } catch (thrown) {
          error = thrown;
        }
        const label = `${object.constructor.name}.${name}${path} = ${String(bad)}`;
        assert.ok(!(error instanceof WebAssembly.RuntimeError), `${label} panicked`);
        judge(error, label);
        // An object that was left borrowed could not be freed.
        for (const each of objects) each.free();
      }
    }
  });
}

test("NaN, null and wrong types are refused everywhere, in words", () => {
  for (const bad of [NaN, null, "3", 3n]) {
    sweep(bad, (error, label) => {
      if (label.includes("rows.") && bad === "3")
        return assert.match(error.message, /must be one of/);
      assert.match(error?.message ?? "accepted", /` must be|built-in characters/, label);
    });
  }
});

test("extreme numbers never panic or hang", () => {
  for (const bad of [0, -1, 0.5, 1e-40, 1e9, -1e9, 2 ** 32 - 1, Infinity]) sweep(bad, () => {});
});

test("fractions, misspelt options and ragged arrays are refused", () => {
  const grid = new Grid({ width: 2, height: 2 });
  assert.throws(() => grid.path([0.5, 0], [1, 1]), {
    name: "RangeError",
    message: /`from.x` must be a whole number.*not 0.5/,
  });
  assert.throws(() => grid.set([0, 0], 256), RangeError);
  assert.throws(() => grid.set([2, 0], 1), /off the map/);
  assert.throws(() => grid.path([0, 0], [1, 1], { move: 4 }), /has no `move`: it takes moves/);
  assert.throws(() => grid.pathToAny([0, 0], Int32Array.of(1)), /a y for every x/);
  assert.throws(() => new Grid({ width: 2, height: 2, costs: [1, 1, 1] }), /2 x 2 numbers/);
  assert.throws(() => new Grid({ width: 1, height: 1, costs: () => true }), /not true/);
  assert.throws(() => new Grid({ width: 99_999, height: 9, costs: () => 1 }), /each side/);
});

test("a freed object throws, and leaves those that use it sound", () => {
  const grid = new Grid({ width: 2, height: 2 });
  const crowd = new Crowd(grid);
  grid.free();
  grid[Symbol.dispose]();
  for (const use of [() => grid.path([0, 0], [1, 1]), () => crowd.tick()]) {
    assert.throws(use, /this Grid has been freed/);
  }
  assert.equal(crowd.size, 0);
});
