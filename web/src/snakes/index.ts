export { unpack } from "../geometry.js";
export type { Cell, CellLike, Direction, PointLike, Rect } from "../geometry.js";
export type { Source } from "../loader.js";
export { init } from "./module.js";
export { SnakeBoard, SnakePilot } from "./snake.js";
export type { Heading, Segment, SnakeBoardOptions, SnakeEvent, SnakeId } from "./snake.js";
export { Arena, Worm, type ArenaOptions, type WormOutcome, type WormOptions } from "./worm.js";
