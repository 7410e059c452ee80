// The server's frames on a canvas. The clock decides which is next, so slow ones are dropped.

import { fetchFrame } from "./api.js";
import { byId, clamp, coalesced } from "./dom.js";
import { clock } from "./film.js";

const FULL_WIDTH = 1 << 16;
const LEAST_WIDTH = 320;
const SMOOTH_FPS = 30;
const MOST_UNDER_WAY = 3; // The server renders one frame while another travels.

export class Player {
  film = null;
  wanted = 0;
  #shown = null;
  #pixelScale = 1;
  #asked = 0;
  #answered = 0;
  #underWay = 0;
  #run = null; // While playing: when and where it began, and how it is keeping up.
  #canvas = byId("picture");
  #sound;
  #onFrame;
  #onError;

  constructor({ sound, onFrame, onError }) {
    this.#sound = sound;
    this.#onFrame = onFrame;
    this.#onError = onError;
    byId("play").onclick = byId("stage").onclick = () => this.toggle();
    byId("first").onclick = () => this.stopAt(0);
    byId("last").onclick = () => this.stopAt(Infinity);
    byId("back").onclick = () => this.step(-1);
    byId("forward").onclick = () => this.step(1);
    new ResizeObserver(() => this.#fit()).observe(byId("stage"));
  }

  get isPlaying() {
    return this.#run !== null;
  }

  /** Load a film, and stay at the same time in it. The first opens where any fade in has ended. */
  load(film) {
    const frame = this.film ? Math.round((this.wanted * film.fps) / this.film.fps) : film.opening;
    this.film = film;
    this.seek(frame);
  }

  seek(frame) {
    if (!this.film) return;
    this.wanted = clamp(frame, 0, this.film.frames - 1);
    if (this.#run) Object.assign(this.#run, { from: this.wanted, since: performance.now() });
    this.#fetch();
  }

  stopAt(frame) {
    this.#run = null;
    this.#sound.stop();
    byId("play").ariaPressed = "false";
    byId("rate").textContent = "";
    this.seek(frame);
  }

  step(frames) {
    this.stopAt(this.wanted + frames);
  }

  toggle() {
    if (this.#run) this.step(0);
    else this.play();
  }

  playPart(first, last) {
    this.stopAt(first);
    this.play(last);
  }

  /** Play round and round, or only up to the frame `last`. */
  play(last = Infinity) {
    if (!this.film || this.#run) return;
    const now = performance.now();
    const run = { from: this.wanted, since: now, widest: FULL_WIDTH, counted: now, drawn: 0 };
    this.#run = run;
    byId("play").ariaPressed = "true";
    let ticked = now;
    const tick = () => {
      if (this.#run !== run) return;
      // A hidden tab gets no ticks, which says nothing about the server's pace.
      const time = performance.now();
      if (time - ticked > 1000) Object.assign(run, { counted: time, drawn: 0 });
      ticked = time;
      const { fps, frames } = this.film;
      const reached = run.from + ((time - run.since) * fps) / 1000;
      if (reached > last) return this.stopAt(last);
      const due = Math.floor(reached) % frames;
      this.#sound.follow((reached % frames) / fps);
      if (due !== this.wanted && this.#underWay < MOST_UNDER_WAY) {
        this.wanted = due;
        this.#request();
      }
      requestAnimationFrame(tick);
    };
    tick();
  }

  #fetch = coalesced(() => this.#request());

  async #request() {
    const ticket = ++this.#asked;
    this.#underWay += 1;
    try {
      const frame = await fetchFrame(this.wanted, this.#run?.widest ?? FULL_WIDTH);
      if (ticket < this.#answered) return;
      this.#answered = ticket;
      this.#draw(frame);
    } catch (error) {
      this.#onError(error);
    } finally {
      this.#underWay -= 1;
    }
  }

  #draw(frame) {
    const canvas = this.#canvas;
    const before = this.#shown;
    this.#shown = frame;
    if (canvas.width !== frame.columns) canvas.width = frame.columns;
    if (canvas.height !== frame.rows) canvas.height = frame.rows;
    canvas.getContext("2d").putImageData(frame.image, 0, 0);
    canvas.hidden = false;
    byId("faded").hidden = !frame.is_faded || this.isPlaying;
    canvas.dataset.frame = frame.number;
    // Frames differ in their scale, but the picture must not jump about while it plays.
    const isResized = String(before?.size) !== String(frame.size);
    if (isResized) {
      this.#pixelScale = frame.scale;
      this.#fit();
    }
    const { fps, frames } = this.film;
    byId("time").textContent = `${clock(frame.number / fps)} / ${clock(frames / fps)}`;
    byId("count").textContent = `frame ${frame.number} / ${frames - 1}`;
    if (this.#run) this.#keepPace(this.#run, frame);
    this.#onFrame(frame);
  }

  /** Ask for fewer pixels after a second that was too slow. */
  #keepPace(run, frame) {
    const now = performance.now();
    run.drawn += 1;
    if (now - run.counted < 1000) return;
    const rate = (run.drawn * 1000) / (now - run.counted);
    const isReduced = run.widest !== FULL_WIDTH;
    byId("rate").textContent = `${Math.round(rate)} fps${isReduced ? ", reduced" : ""}`;
    if (rate < Math.min(SMOOTH_FPS, this.film.fps * 0.9) && frame.columns > LEAST_WIDTH) {
      run.widest = Math.max(Math.ceil(frame.columns / 2), LEAST_WIDTH);
    }
    Object.assign(run, { counted: now, drawn: 0 });
  }

  /** Enlarge the picture by a whole number of screen pixels, unless that wastes much room. */
  #fit() {
    if (!this.#shown) return;
    const { clientWidth, clientHeight } = byId("stage");
    const [columns, rows] = this.#shown.size.map((side) => side / this.#pixelScale);
    const most = Math.min(clientWidth / columns, clientHeight / rows) * devicePixelRatio;
    const whole = Math.floor(most);
    const times = (whole >= most * 0.75 ? whole : most) / devicePixelRatio;
    const [width, height] = [columns * times, rows * times];
    Object.assign(this.#canvas.style, {
      width: `${width}px`,
      height: `${height}px`,
      left: `${Math.floor((clientWidth - width) / 2)}px`,
      top: `${Math.floor((clientHeight - height) / 2)}px`,
    });
  }
}
