// How the map lies in its box. A lens is a value: panning and zooming make a new one.

import { clamp } from "./dom.js";

const MARGIN_PX = 10;
const CLOSEST = 16;

export class Lens {
  /** `zoom` is screen pixels to a level pixel. The level's origin is at `x`, `y` of the box. */
  constructor(zoom = 1, x = 0, y = 0) {
    Object.assign(this, { zoom, x, y });
  }

  /** Return the lens that shows all of these bounds in a box of this size. */
  static fitting([left, top, right, bottom], [width, height]) {
    const room = (side) => Math.max(side - 2 * MARGIN_PX, 1);
    const zoom = Math.min(room(width) / (right - left), room(height) / (bottom - top));
    return new Lens(zoom, (width - (left + right) * zoom) / 2, (height - (top + bottom) * zoom) / 2);
  }

  toScreen(x, y) {
    return [this.x + x * this.zoom, this.y + y * this.zoom];
  }

  toLevel(x, y) {
    return [(x - this.x) / this.zoom, (y - this.y) / this.zoom];
  }

  panned(dx, dy) {
    return new Lens(this.zoom, this.x + dx, this.y + dy);
  }

  /** Zoom about a point of the box, but no further out than half of the fitting lens. */
  zoomed(times, [x, y], fitting) {
    const zoom = clamp(this.zoom * times, fitting.zoom / 2, Math.max(fitting.zoom, CLOSEST));
    const ratio = zoom / this.zoom;
    return new Lens(zoom, x + (this.x - x) * ratio, y + (this.y - y) * ratio);
  }
}
