/** Draws the pictures of `wayfare-scenes`, whose unit is the cell, on a canvas. */

export type Pair = [x: number, y: number];

interface Ink {
  colour: string;
}

interface Tiles {
  kind: "tiles";
  inks: Ink[];
  cells: number[];
}

type Shape =
  | Tiles
  | { kind: "rect"; rect: { min: Pair; max: Pair }; ink: Ink }
  | { kind: "disc"; centre: Pair; radius: number; ink: Ink }
  | { kind: "polygon"; points: Pair[]; ink: Ink }
  | { kind: "line"; points: Pair[]; width: number; ink: Ink }
  | { kind: "text"; centre: Pair; size: number; text: string; ink: Ink }
  | { kind: "pin"; centre: Pair; letter: string; colour: string }
  | { kind: "glyph" };

export interface Picture {
  width: number;
  height: number;
  background: string;
  shapes: Shape[];
  caption: string[];
}

export const parsePicture = (json: string): Picture => JSON.parse(json) as Picture;

/** Where the origin is on a canvas, and the size of a cell, in the canvas's own pixels. */
export interface Camera {
  x: number;
  y: number;
  scale: number;
}

const images = new WeakMap<Tiles, OffscreenCanvas>();

/** The tiles at a pixel each, to be stretched. */
function imageOf(tiles: Tiles, { width, height }: Picture): OffscreenCanvas {
  let image = images.get(tiles);
  if (!image) {
    const channels = ({ colour }: Ink): number[] =>
      [1, 3, 5, 7].map((at) => parseInt(`${colour}ff`.slice(at, at + 2), 16));
    const [inks, pixels] = [tiles.inks.map(channels), new ImageData(width, height)];
    tiles.cells.forEach((ink, cell) => pixels.data.set(inks[ink] ?? [], 4 * cell));
    images.set(tiles, (image = new OffscreenCanvas(width, height)));
    image.getContext("2d")?.putImageData(pixels, 0, 0);
  }
  return image;
}

export function draw(
  pen: CanvasRenderingContext2D,
  camera: Camera,
  picture: Picture,
  hasBackground: boolean,
): void {
  const { scale } = camera;
  const at = ([x, y]: Pair): Pair => [camera.x + x * scale, camera.y + y * scale];
  // Boxes lie on whole pixels, so that neighbours show no seam.
  const box = (min: Pair, max: Pair): [number, number, number, number] => {
    const [left, top, right, bottom] = [...at(min), ...at(max)].map(Math.round);
    return [left, top, Math.max(right - left, 1), Math.max(bottom - top, 1)];
  };
  const trace = (points: Pair[]): void => {
    pen.beginPath();
    for (const point of points) pen.lineTo(...at(point));
  };
  const disc = (centre: Pair, radius: number): void => {
    pen.beginPath();
    pen.arc(...at(centre), radius, 0, 2 * Math.PI);
    pen.fill();
  };
  const write = (centre: Pair, size: number, text: string): void => {
    if (size < 6 * devicePixelRatio) return;
    const [x, y] = at(centre);
    pen.font = `bold ${size}px ui-monospace, monospace`;
    pen.fillText(text, x, y + 0.36 * size);
  };

  const whole = box([0, 0], [picture.width, picture.height]);
  pen.save();
  if (hasBackground) {
    // What is laid over a level may reach past it, as a jump from its top does.
    pen.beginPath();
    pen.rect(...whole);
    pen.clip();
    pen.fillStyle = picture.background;
    pen.fill();
  }
  Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center" });
  pen.imageSmoothingEnabled = scale < 1;
  for (const shape of picture.shapes) {
    if ("ink" in shape) pen.fillStyle = pen.strokeStyle = shape.ink.colour;
    switch (shape.kind) {
      case "tiles":
        pen.drawImage(imageOf(shape, picture), ...whole);
        break;
      case "rect":
        pen.fillRect(...box(shape.rect.min, shape.rect.max));
        break;
      case "disc":
        disc(shape.centre, Math.max(shape.radius * scale, 1));
        break;
      case "polygon":
        trace(shape.points);
        pen.fill();
        break;
      case "line":
        trace(shape.points);
        pen.lineWidth = Math.max(shape.width * scale, 1);
        pen.stroke();
        break;
      case "text":
        write(shape.centre, shape.size * scale, shape.text);
        break;
      case "pin": {
        const radius = Math.max(0.44 * scale, 7 * devicePixelRatio);
        pen.fillStyle = shape.colour;
        disc(shape.centre, radius);
        pen.fillStyle = picture.background;
        write(shape.centre, 1.5 * radius, shape.letter);
      }
    }
  }
  pen.restore();
}
