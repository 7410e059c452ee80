// Shots, moves, actors, titles and sounds along the film's time, and scrubbing.

import { byId, element, setAttributes } from "./dom.js";
import { clock, isOn, momentOf } from "./film.js";

const ROWS = ["camera", "actors", "overlays", "sounds"];
const MOST_LANES = 3;
const MOST_BLOCKS = 1000;
const TICK_SECONDS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 300, 600, 3600];

export class Timeline {
  #film = null;
  #blocks = [];
  #track = byId("timeline");

  constructor({ onScrub }) {
    const track = this.#track;
    const scrub = (event) => {
      if (!this.#film || !track.hasPointerCapture(event.pointerId)) return;
      const { left, width } = track.getBoundingClientRect();
      onScrub(Math.floor(((event.clientX - left) / width) * this.#film.frames));
    };
    track.onpointermove = scrub;
    track.onpointerdown = (event) => {
      if (event.button === 0) track.setPointerCapture(event.pointerId);
      scrub(event);
    };
  }

  load(film) {
    this.#film = film;
    this.#track.ariaValueMax = film.frames - 1;
    this.#drawRuler();
    this.#drawShots();
    this.#blocks = ROWS.flatMap((row) => this.#drawRow(row));
  }

  show(frame) {
    const film = this.#film;
    byId("playhead").style.left = this.#share(frame + 0.5);
    const time = clock(frame / film.fps);
    setAttributes(this.#track, { "aria-valuenow": frame, "aria-valuetext": time });
    const moment = momentOf(film, frame);
    for (const [span, block] of this.#blocks) block.classList.toggle("playing", isOn(span, moment));
  }

  #share(frames) {
    return `${(100 * frames) / this.#film.frames}%`;
  }

  #block(kind, label, first, frames) {
    const block = element("div", `block ${kind}`, label);
    block.title = `${label}\n${clock(first / this.#film.fps)}, ${frames} frames`;
    Object.assign(block.style, { left: this.#share(first), width: this.#share(frames) });
    return block;
  }

  #drawRuler() {
    const { frames, fps } = this.#film;
    const seconds = frames / fps;
    const step = TICK_SECONDS.find((one) => seconds / one <= 14) ?? Math.ceil(seconds / 14);
    const ticks = Array.from({ length: Math.ceil((seconds * 0.97) / step) }, (_, index) => {
      const tick = element("span", "", `${Number((index * step).toFixed(1))}s`);
      tick.style.left = this.#share(index * step * fps);
      return tick;
    });
    byId("ruler").replaceChildren(...ticks);
  }

  #drawShots() {
    const { shots, frames, one_way: oneWay } = this.#film;
    const blocks = shots.flatMap(({ name, first, frames, dissolve, transition }) => [
      this.#block("shot", name, first + dissolve, frames - dissolve),
      ...(dissolve ? [this.#block("dissolve", transition, first, dissolve)] : []),
    ]);
    if (frames > oneWay) blocks.push(this.#block("back", "and back", oneWay, frames - oneWay));
    byId("shots").replaceChildren(...blocks);
    byId("shots").hidden = blocks.length < 2;
  }

  /** Blocks that share a time lie in lanes, one under another. Return each with its element. */
  #drawRow(row) {
    const ends = [];
    const lasting = (this.#film.rows[row] ?? []).filter((one) => one.frames > 0);
    const drawn = lasting.slice(0, MOST_BLOCKS).map((one) => {
      const { keyword, label, first, frames } = one;
      const free = ends.findIndex((end) => end <= first);
      const lane = free < 0 ? Math.min(ends.length, MOST_LANES - 1) : free;
      ends[lane] = Math.max(ends[lane] ?? 0, first + frames);
      const block = this.#block(row === "camera" ? keyword : "", label, first, frames);
      block.style.setProperty("--lane", lane);
      return [one, block];
    });
    const holder = byId(`${row}-row`);
    holder.style.setProperty("--lanes", row === "camera" ? ends.length || 1 : ends.length);
    holder.replaceChildren(...drawn.map(([, block]) => block));
    return drawn;
  }
}
