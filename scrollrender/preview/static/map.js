// The playing shot's level from above, and what the pointer and the keys do there.

import { fetchMap } from "./api.js";
import { byId, coalesced, setAttributes, shape } from "./dom.js";
import { withHalves } from "./halves.js";
import { Lens } from "./lens.js";
import { Marks } from "./marks.js";

const CLICK_SLACK_PX = 4;
const ZOOM_STEP = 1.5;
const PAN_PX = 60;
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class LevelMap {
  #chart = byId("chart");
  #marks = new Marks();
  #state = null;
  #index = 0;
  #frame = null;
  #art = { key: null, bitmaps: [] };
  #lens = new Lens();
  #isFitted = true;
  #gesture = null;
  #wasStill = false; // The last gesture ended where it began, and so was a click.
  #handlers;

  constructor(handlers) {
    this.#handlers = handlers;
    const chart = this.#chart;
    chart.onpointerdown = (event) => this.#press(event);
    chart.onpointermove = (event) => this.#move(event);
    chart.onpointerup = (event) => this.#release(event);
    chart.onclick = (event) => this.#click(event);
    chart.onpointercancel = () => this.#endGesture();
    chart.onpointerleave = () => (byId("pointer").textContent = "");
    chart.onkeydown = (event) => this.#key(event);
    const wheel = (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.#zoom(Math.exp(-pixels / 400), this.#at(event));
    };
    chart.addEventListener("wheel", wheel, { passive: false });
    byId("zoom-in").onclick = () => this.#zoom(ZOOM_STEP);
    byId("zoom-out").onclick = () => this.#zoom(1 / ZOOM_STEP);
    byId("fit").onclick = () => this.#fit();
    byId("enlarge").onclick = ({ target }) => (target.ariaPressed = target.ariaPressed !== "true");
    byId("mover").onchange = () => {
      this.#showHint();
      chart.focus({ preventScroll: true }); // Space and the arrows then work the player again.
    };
    new ResizeObserver(() => (this.#isFitted ? this.#fit() : this.#draw())).observe(chart);
  }

  get #shot() {
    return this.#state?.film.shots[this.#index];
  }

  get #size() {
    return [this.#chart.clientWidth, this.#chart.clientHeight];
  }

  load(state) {
    this.#turnTo(state, this.#index);
  }

  show(frame) {
    this.#frame = frame;
    if (frame.shot === this.#index) this.#drawView();
    else if (!this.#gesture) this.#turnTo(this.#state, frame.shot);
  }

  #turnTo(state, index) {
    const before = this.#shot;
    this.#state = state;
    this.#index = Math.min(index, state.film.shots.length - 1);
    const shot = this.#shot;
    byId("map-name").textContent = shot.name;
    if (String(before?.actors) !== String(shot.actors)) this.#listMovers(shot.actors);
    if (this.#isFitted || before?.name !== shot.name) this.#fit();
    else this.#draw();
    this.#fetchArt();
    this.#handlers.onShot(this.#index, shot);
  }

  #listMovers(actors) {
    const list = byId("mover");
    const picked = actors.includes(list.value) ? list.value : "";
    list.replaceChildren(new Option("Camera", ""), ...actors.map((name) => new Option(name, name)));
    list.value = picked;
    list.parentElement.hidden = !actors.length;
    this.#showHint();
  }

  #showHint() {
    const actor = byId("mover").value;
    const click = actor ? `Click where ${actor} is to walk` : "Click to add a move";
    byId("hint").textContent = `${click} · drag a stop to change it · wheel to zoom`;
  }

  #fetchArt = coalesced(async () => {
    const { map, name } = this.#shot;
    const key = `${map} ${this.#state.art_version}`;
    if (key === this.#art.key) return;
    try {
      const bitmaps = withHalves(await fetchMap(this.#index));
      for (const old of this.#art.bitmaps) old.close();
      // While a file is broken the server draws the old art, which must not pass for the new.
      this.#art = { key: this.#state.error ? null : key, name, bitmaps };
      this.#drawArt();
    } catch (error) {
      this.#handlers.onError(error);
    }
  });

  #at(event) {
    const { left, top } = this.#chart.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** Return the place near the pointer, or the level's pixel if there is none or Alt is held. */
  #target(event) {
    const at = this.#at(event);
    const place = !event.altKey && this.#marks.placeAt(at);
    if (place) return { x: place.x, y: place.y, place: place.is_unique ? place.name : "" };
    const [x, y] = this.#lens.toLevel(...at);
    return { x, y, place: "" };
  }

  /** With Shift held, stops are passed over, so that a move can lead to one again. */
  #stopUnder(event) {
    return event.shiftKey ? null : this.#marks.stopAt(this.#at(event));
  }

  #press(event) {
    if (!this.#shot || event.button > 1) return;
    const stop = event.button === 0 ? this.#stopUnder(event) : null;
    this.#gesture = { from: this.#at(event), stop, lens: this.#lens, hasMoved: false };
    this.#chart.setPointerCapture(event.pointerId);
  }

  #move(event) {
    if (!this.#shot) return;
    const { x, y, place } = this.#target(event);
    const gesture = this.#gesture;
    const stop = !gesture && this.#stopUnder(event);
    const position = `${place}  ${Math.round(x)},${Math.round(y)}`.trim();
    byId("pointer").textContent = stop ? `line ${stop.line}: ${stop.label}` : position;
    if (!gesture) {
      this.#chart.className = stop ? "on-stop" : place && "on-place";
      return;
    }
    const at = this.#at(event);
    const [dx, dy] = [at[0] - gesture.from[0], at[1] - gesture.from[1]];
    gesture.hasMoved ||= Math.hypot(dx, dy) > CLICK_SLACK_PX;
    if (!gesture.hasMoved) return;
    this.#chart.className = "dragging";
    if (gesture.stop) {
      const [cx, cy] = this.#lens.toScreen(x, y);
      setAttributes(byId("ghost"), { cx, cy }).removeAttribute("hidden");
    } else {
      this.#look(gesture.lens.panned(dx, dy));
    }
  }

  #release(event) {
    const gesture = this.#gesture;
    this.#endGesture();
    this.#wasStill = Boolean(gesture && !gesture.hasMoved);
    if (!gesture?.stop || !gesture.hasMoved) return;
    const { line, column } = gesture.stop;
    this.#handlers.onDrag({ line, column, ...this.#target(event) });
  }

  #click(event) {
    if (!this.#wasStill || event.detail > 1) return; // A double click counts once.
    const stop = this.#stopUnder(event);
    const actor = byId("mover").value;
    // A stop of another mover must not keep an actor from walking there.
    if (stop && (!actor || stop.actor === actor)) this.#handlers.onSeek(stop.frame);
    else this.#handlers.onAdd({ shot: this.#index, actor, ...this.#target(event) });
  }

  #endGesture() {
    this.#gesture = null;
    this.#chart.className = "";
    byId("ghost").setAttribute("hidden", "");
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    // Plain arrows stay with the player, also after a click here.
    const pan = event.shiftKey && PANS[key];
    if (pan) this.#look(this.#lens.panned(pan[0] * PAN_PX, pan[1] * PAN_PX));
    else if (key === "+" || key === "=") this.#zoom(ZOOM_STEP);
    else if (key === "-") this.#zoom(1 / ZOOM_STEP);
    else if (key === "0") this.#fit();
    else if (key === "Escape") this.#endGesture();
    else return;
    event.preventDefault();
  }

  #fit() {
    if (!this.#shot) return;
    this.#look(Lens.fitting(this.#shot.bounds, this.#size));
    this.#isFitted = true;
  }

  #zoom(times, about = this.#size.map((side) => side / 2)) {
    if (!this.#shot) return;
    this.#look(this.#lens.zoomed(times, about, Lens.fitting(this.#shot.bounds, this.#size)));
  }

  #look(lens) {
    this.#lens = lens;
    this.#isFitted = false;
    this.#draw();
  }

  #draw() {
    if (!this.#shot) return;
    this.#drawArt();
    this.#marks.draw(this.#shot, this.#lens, this.#size);
    this.#drawView();
  }

  #drawArt() {
    const canvas = byId("art");
    [canvas.width, canvas.height] = this.#size.map((side) => side * devicePixelRatio);
    const [left, top, right, bottom] = this.#shot.bounds;
    const size = [right - left, bottom - top].map((side) => side * this.#lens.zoom);
    const box = [...this.#lens.toScreen(left, top), ...size];
    const [x, y, width, height] = box.map((one) => `${one}px`);
    Object.assign(byId("ground").style, { left: x, top: y, width, height });
    const { bitmaps, name } = this.#art;
    if (name !== this.#shot.name) return;
    const columns = size[0] * devicePixelRatio;
    const bitmap = bitmaps.findLast((one) => one.width >= columns) ?? bitmaps[0];
    const context = canvas.getContext("2d");
    context.imageSmoothingEnabled = columns < bitmap.width;
    context.filter = "brightness(0.8)"; // The art is dimmed so that the path stands out.
    context.drawImage(bitmap, ...box.map((one) => one * devicePixelRatio));
  }

  #drawView() {
    if (!this.#frame) return;
    const { view, feet } = this.#frame;
    const [x, y] = this.#lens.toScreen(view[0], view[1]);
    const [width, height] = view.slice(2).map((side) => side * this.#lens.zoom);
    setAttributes(byId("view"), { x, y, width, height });
    setAttributes(byId("centre"), { cx: x + width / 2, cy: y + height / 2 });
    const pin = (at) => shape("path", { d: `M${this.#lens.toScreen(...at)}l-4-9h8z` });
    byId("feet").replaceChildren(...feet.map(pin));
  }
}
