/** A pilot presses the buttons, and Phaser's own arcade physics moves the sprite. */

import Phaser from "phaser";
import { Buttons, init, JumpGraph, Pilot } from "wayfare/platformer";

const TILE = 32;
const ROWS = [
  "........................",
  "........................",
  "..G.....................",
  ".####...####............",
  "...............###......",
  "........................",
  "....................####",
  "........................",
  "..............====......",
  "........................",
  "........####............",
  ".S......####............",
  "#####...######...#######",
];
// One set of numbers serves Phaser and Wayfare. With no `acceleration`, speed changes at once.
const HERO = { width: 22, height: 28, runSpeed: 220, gravity: 1800, jumpSpeed: 640, tickRate: 60 };

function cellsOf(symbol: string): { x: number; y: number }[] {
  return ROWS.flatMap((row, y) => [...row].flatMap((each, x) => (each === symbol ? { x, y } : [])));
}

class Level extends Phaser.Scene {
  create(): void {
    const graph = new JumpGraph({ rows: ROWS, tileSize: TILE }, HERO);
    // This game has no way to drop through a one-way platform.
    const pilot = new Pilot(graph, { forbid: ["drop"], orNearest: true });
    const [start, goal] = ["S", "G"].map((symbol) => graph.feetIn(cellsOf(symbol)[0]));

    const pen = this.make.graphics();
    pen.fillStyle(0x4b5675).fillRect(TILE, 0, TILE, TILE);
    pen.fillStyle(0xb88a58).fillRect(2 * TILE, 0, TILE, 8);
    pen.generateTexture("tiles", 3 * TILE, TILE);
    pen.clear().fillStyle(0xffd45e).fillRect(0, 0, HERO.width, HERO.height);
    pen.generateTexture("hero", HERO.width, HERO.height);

    const data = ROWS.map((row) => [...row].map((symbol) => " #=".indexOf(symbol)));
    const map = this.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE });
    const ground = map.createLayer(0, map.addTilesetImage("tiles")!);
    map.setCollision(1);
    for (const { x, y } of cellsOf("="))
      map.getTileAt(x, y)!.setCollision(false, false, true, false);

    const flag = this.add.circle(goal.x, goal.y - TILE / 2, 7, 0xf58ad0);
    const hero = this.physics.add.sprite(start.x, start.y, "hero").setOrigin(0.5, 1);
    const { body } = hero.setCollideWorldBounds(true);
    body.reset(start.x, start.y);
    this.physics.world.setBoundsCollision(true, true, false, false);
    this.physics.add.collider(hero, ground);

    pilot.goTo(goal);
    this.input.on("pointerdown", ({ x, y }: Phaser.Input.Pointer) => {
      pilot.goTo({ x, y });
      flag.setPosition(x, y);
    });

    let held = 0;
    this.physics.world.on("worldstep", (seconds: number) => {
      if (body.top > ROWS.length * TILE) body.reset(start.x, start.y);
      // Phaser clears `blocked` once a frame, and a slow frame holds several steps.
      const isStanding = body.blocked.down && body.velocity.y === 0;
      const position = { x: body.center.x, y: body.bottom };
      const contact = isStanding ? "floor" : "air";
      const buttons = pilot.tick({ position, velocity: body.velocity, contact }, seconds);

      // From here on it is what the game would do with a player's keys.
      const way = (buttons & Buttons.Right ? 1 : 0) - (buttons & Buttons.Left ? 1 : 0);
      body.setVelocityX(way * HERO.runSpeed);
      if (isStanding && buttons & ~held & Buttons.Jump) body.setVelocityY(-HERO.jumpSpeed);
      held = buttons;

      const feet = `${Math.round(position.x)}, ${Math.round(position.y)}`;
      document.querySelector("output")!.value = `${pilot.status} at ${feet}`;
    });
  }
}

await init();
new Phaser.Game({
  type: Phaser.CANVAS,
  parent: "game",
  width: ROWS[0].length * TILE,
  height: ROWS.length * TILE,
  backgroundColor: "#1c2130",
  audio: { noAudio: true },
  physics: {
    default: "arcade",
    arcade: { gravity: { x: 0, y: HERO.gravity }, fps: HERO.tickRate },
  },
  scene: Level,
});
