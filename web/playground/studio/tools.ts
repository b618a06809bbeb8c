import { choices, find } from "../page.js";
import type { Pair } from "../picture.js";
import type { Stage } from "../stage.js";

const BRUSHES: Record<string, string> = {
  Solid: "#",
  "One-way": "=",
  Ladder: "H",
  Rope: "-",
  Hazard: "^",
  "◢": "/",
  "◣": "\\",
  Erase: ".",
};

export interface Actions {
  send(point: Pair): void;
  setStart(cell: Pair): void;
  paint(cell: Pair, symbol: string, beginsStroke: boolean): void;
}

/** A press that moves fewer pixels than this is a click, and not a drag of the view. */
const SLACK = 4;

const cellAt = ([x, y]: Pair): Pair => [Math.floor(x), Math.floor(y)];

/** Turns the pointer into actions, by the tool that is chosen, and into moves of the camera. */
export function useTools(stage: Stage, actions: Actions): void {
  const element = find("#stage");
  let tool = "Send";
  const choose = (name: string): void => {
    tool = name;
    const use = { Send: "Click to send the character", Start: "Click to move the start" }[name];
    find("#hint").textContent = use
      ? `${use}. Drag to pan, scroll to zoom.`
      : "Drag to paint. Right-drag to pan, scroll to zoom.";
  };
  choices(find("#tools"), ["Send", "Start", ...Object.keys(BRUSHES)], choose);
  choose(tool);

  element.oncontextmenu = (event) => event.preventDefault();
  element.onwheel = (event) => {
    event.preventDefault();
    stage.zoom(event, Math.exp(-event.deltaY / 400));
  };

  let drag:
    { first: PointerEvent; last: PointerEvent; brush?: string; hasMoved: boolean } | undefined;
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    const brush = event.button === 0 ? BRUSHES[tool] : undefined;
    drag = { first: event, last: event, brush, hasMoved: false };
    if (brush) actions.paint(cellAt(stage.pointAt(event)), brush, true);
  };
  element.onpointermove = (event) => {
    if (!drag) return;
    const { first, last, brush } = drag;
    if (brush) {
      // A quick hand crosses several cells between two events.
      const [[x, y], [endX, endY]] = [stage.pointAt(last), stage.pointAt(event)];
      const steps = Math.ceil(2 * Math.hypot(endX - x, endY - y));
      for (let step = 1; step <= steps; step++) {
        const share = step / steps;
        actions.paint(cellAt([x + (endX - x) * share, y + (endY - y) * share]), brush, false);
      }
    } else {
      drag.hasMoved ||= Math.hypot(event.x - first.x, event.y - first.y) > SLACK;
      if (drag.hasMoved) stage.pan(event.x - last.x, event.y - last.y);
    }
    drag.last = event;
  };
  element.onpointerup = (event) => {
    if (drag && !drag.hasMoved && event.button === 0) {
      if (tool === "Send") actions.send(stage.pointAt(event));
      if (tool === "Start") actions.setStart(cellAt(stage.pointAt(event)));
    }
    drag = undefined;
  };
  element.onpointercancel = () => (drag = undefined);
}
