/** The numbers of a character that have sliders. */

export interface Dial {
  /** Its key in a character file, under its table if it has one. */
  path: string;
  label: string;
  /** A slider in pixels has its range stretched to suit tiles that are not of 16. */
  unit: "px" | "px/s" | "px/s²" | "s" | "×" | "";
  range: [least: number, most: number, step: number];
}

/** A dial, or some that a box switches on and off together, with the values that they begin at. */
export type Control = Dial | { key: string; label: string; dials: (Dial & { usual: number })[] };

const dial = (path: string, label: string, unit: Dial["unit"], ...range: Dial["range"]): Dial => ({
  path,
  label,
  unit,
  range,
});

const optional = (usual: number, it: Dial): Control => ({
  key: it.path,
  label: it.label,
  dials: [{ ...it, usual }],
});

export const CONTROLS: Record<string, Control[]> = {
  Jump: [
    dial("jump_speed", "Jump speed", "px/s", 0, 800, 5),
    dial("gravity", "Gravity", "px/s²", 200, 3000, 10),
    dial("air_jumps", "Air jumps", "", 0, 3, 1),
    optional(0.5, dial("jump_cut", "Short hops", "×", 0, 1, 0.05)),
    dial("coyote_time", "Coyote time", "s", 0, 0.3, 0.01),
  ],
  Run: [
    dial("run_speed", "Run speed", "px/s", 20, 400, 5),
    optional(1200, dial("acceleration", "Acceleration", "px/s²", 100, 3000, 50)),
    optional(800, dial("air_acceleration", "In the air", "px/s²", 0, 3000, 50)),
  ],
  Body: [dial("width", "Width", "px", 2, 48, 1), dial("height", "Height", "px", 2, 64, 1)],
  Abilities: [
    optional(70, dial("climb_speed", "Climb", "px/s", 10, 200, 5)),
    {
      key: "wall_jump",
      label: "Wall jump",
      dials: [
        { ...dial("wall_jump.speed_x", "Wall jump, out", "px/s", 20, 500, 5), usual: 180 },
        { ...dial("wall_jump.speed_y", "Wall jump, up", "px/s", 50, 800, 5), usual: 380 },
      ],
    },
    optional(90, dial("wall_slide_speed", "Wall slide", "px/s", 10, 300, 5)),
    {
      key: "dash",
      label: "Dash",
      dials: [
        { ...dial("dash.speed", "Dash speed", "px/s", 100, 900, 10), usual: 420 },
        { ...dial("dash.duration", "Dash time", "s", 0.05, 0.5, 0.01), usual: 0.18 },
      ],
    },
  ],
  Falling: [
    optional(450, dial("max_fall_speed", "Fastest fall", "px/s", 50, 1200, 10)),
    optional(128, dial("safe_fall", "Longest safe fall", "px", 16, 400, 4)),
  ],
};
