import { make } from "./page.js";
import { draw, type Camera, type Pair, type Picture } from "./picture.js";

const MARGIN = 14;
/** The most screen pixels that a cell takes up, when fitted and when zoomed. */
const [LARGEST_FIT, LARGEST_CELL] = [48, 160];

interface Layer {
  canvas: HTMLCanvasElement;
  picture?: Picture;
  isStale: boolean;
}

/** Pictures stacked under one camera. Each is drawn again only when it or the camera changes. */
export class Stage {
  readonly #element: HTMLElement;
  readonly #layers: Layer[];
  /** Where the user has put the camera. Until they do, it fits the picture. */
  #moved: Camera | undefined;

  constructor(element: HTMLElement, layers: number) {
    this.#element = element;
    this.#layers = Array.from({ length: layers }, () => ({
      canvas: element.appendChild(make("canvas", {})),
      isStale: true,
    }));
    new ResizeObserver(() => this.#look(this.#moved)).observe(element);
  }

  show(layer: number, picture: Picture | undefined): void {
    Object.assign(this.#layers[layer], { picture, isStale: true });
  }

  fit(): void {
    this.#look(undefined);
  }

  pan(right: number, down: number): void {
    const { x, y, scale } = this.#camera();
    this.#look({ x: x + right * devicePixelRatio, y: y + down * devicePixelRatio, scale });
  }

  /** Keeps what is under the pointer where it is. */
  zoom(pointer: MouseEvent, factor: number): void {
    const [old, [x, y]] = [this.#camera(), this.pointAt(pointer)];
    const [least, most] = [this.#fittedScale() / 2, LARGEST_CELL * devicePixelRatio];
    const scale = Math.min(Math.max(old.scale * factor, least), most);
    this.#look({ x: old.x + x * (old.scale - scale), y: old.y + y * (old.scale - scale), scale });
  }

  /** The point of the picture that is under the pointer, in cells. */
  pointAt({ clientX, clientY }: MouseEvent): Pair {
    const [{ left, top }, { x, y, scale }] = [
      this.#element.getBoundingClientRect(),
      this.#camera(),
    ];
    const ratio = devicePixelRatio;
    return [((clientX - left) * ratio - x) / scale, ((clientY - top) * ratio - y) / scale];
  }

  render(): void {
    const [camera, [width, height]] = [this.#camera(), this.#size()];
    for (const [index, layer] of this.#layers.entries()) {
      const { canvas, picture, isStale } = layer;
      const pen = canvas.getContext("2d");
      if (!isStale || !pen) continue;
      if (canvas.width !== width || canvas.height !== height)
        Object.assign(canvas, { width, height });
      pen.clearRect(0, 0, width, height);
      if (picture) draw(pen, camera, picture, index === 0);
      layer.isStale = false;
    }
  }

  #look(camera: Camera | undefined): void {
    this.#moved = camera;
    for (const layer of this.#layers) layer.isStale = true;
  }

  #size(): number[] {
    const { clientWidth, clientHeight } = this.#element;
    return [clientWidth, clientHeight].map((side) => Math.round(side * devicePixelRatio));
  }

  /** The camera as moved, but never so far that the picture leaves the stage. */
  #camera(): Camera {
    const { x, y, scale } = this.#moved ?? { x: 0, y: 0, scale: this.#fittedScale() };
    const [[across, down], [width, height]] = [this.#size(), this.#cells()];
    const kept = (origin: number, side: number, room: number): number =>
      side <= room ? (room - side) / 2 : Math.min(Math.max(origin, 0.8 * room - side), 0.2 * room);
    return { x: kept(x, width * scale, across), y: kept(y, height * scale, down), scale };
  }

  #cells(): Pair {
    const { picture } = this.#layers[0];
    return picture ? [picture.width, picture.height] : [1, 1];
  }

  #fittedScale(): number {
    const [[across, down], [width, height]] = [this.#size(), this.#cells()];
    const room = (side: number): number => Math.max(side - 2 * MARGIN * devicePixelRatio, 1);
    return Math.min(room(across) / width, room(down) / height, LARGEST_FIT * devicePixelRatio);
  }
}
