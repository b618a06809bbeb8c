import assert from "node:assert/strict";
import { test } from "node:test";
import { Arena, init, SnakeBoard, SnakePilot, Worm } from "wayfare/snakes";

await init();

test("a snake eats, bends and collides", () => {
  const board = new SnakeBoard({ width: 5, height: 2 });
  const snake = board.spawn([1, 1], "east", 2);
  board.addFood([2, 1]);
  assert.deepEqual(board.tick(), [{ type: "ate", snake, cell: { x: 2, y: 1 } }]);
  assert.equal(board.step(snake, "north"), undefined);
  assert.deepEqual(board.cells(snake), Int32Array.of(2, 0, 2, 1, 1, 1));
  assert.deepEqual(board.segments(snake)[1], { x: 2, y: 1, wayIn: "east", wayOut: "north" });
  assert.deepEqual(board.tick(), [{ type: "collided", snake, cell: { x: 2, y: -1 }, hit: "edge" }]);
  assert.deepEqual(
    [board.occupant([2, 0]), board.occupant([0, 0]), board.occupant([9, 9])],
    [snake, "free", "obstacle"],
  );

  const other = board.spawn([3, 0], "west", 1);
  assert.equal(board.step(other, "west").other, snake);
  assert.throws(() => board.steer(snake, "north-east"), /diagonal/);
});

test("a piloted snake fills its board", () => {
  const board = new SnakeBoard({ width: 6, height: 6, seed: 3 });
  const snake = board.spawn([2, 2], "east", 3);
  const pilot = new SnakePilot(board, snake);
  assert.deepEqual(pilot.safeMoves(), ["north", "east", "south"]);
  for (let tick = 0; tick < 2000 && (board.food().length > 0 || board.scatterFood()); tick++) {
    assert.notEqual(board.step(snake, pilot.choose())?.type, "collided");
  }
  assert.equal(board.length(snake), 36);
});

test("a worm reaches its goal, and is stopped by a box", () => {
  const arena = new Arena({ width: 400, height: 300 });
  const worm = new Worm(arena, { head: [50, 50], length: 5, dotSize: 10 });
  worm.setGoal({ x: 300, y: 200 });
  assert.equal(worm.advance(2000), "arrived");
  const dots = worm.dots();
  assert.equal(dots.length, 3 * 5);
  assert.ok(Math.hypot(dots[0] - 300, dots[1] - 200) < 15);
  assert.deepEqual([worm.touch([dots[0], dots[1]]), worm.touch([dots[12], dots[13]])], ["head", 4]);

  const wall = arena.addObstacle({ x: 340, y: 0, width: 10, height: 300 });
  assert.equal(worm.lead([380, 200]), "blocked");
  arena.removeObstacle(wall);
  assert.equal(worm.lead([380, 200]), "moved");
});
