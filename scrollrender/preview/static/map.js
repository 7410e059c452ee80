// The playing shot's level from above: its path, its places and the current view.

import { fetchMap } from "./api.js";
import { byId, clamp, coalesced, setAttributes, shape } from "./dom.js";

const REACH_PX = 10;
const CLICK_SLACK_PX = 4;
const MARGIN_PX = 10;
const ZOOM_STEP = 1.5;
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class LevelMap {
  #chart = byId("chart");
  #state = null;
  #index = 0;
  #view = null;
  #art = { key: null, bitmap: null };
  #lens = { zoom: 1, x: 0, y: 0 }; // Screen pixels to a level pixel, and where the origin is.
  #isFitted = true;
  #gesture = null;
  #handlers;

  constructor(handlers) {
    this.#handlers = handlers;
    const chart = this.#chart;
    chart.onpointerdown = (event) => this.#press(event);
    chart.onpointermove = (event) => this.#move(event);
    chart.onpointerup = (event) => this.#release(event);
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
    new ResizeObserver(() => (this.#isFitted ? this.#fit() : this.#draw())).observe(chart);
  }

  get #shot() {
    return this.#state?.film.shots[this.#index];
  }

  get #stops() {
    return this.#shot.commands.filter((one) => one.stop).map((one) => ({ ...one, ...one.stop }));
  }

  load(state) {
    this.#turnTo(state, this.#index);
  }

  show({ shot, view }) {
    this.#view = view;
    if (shot === this.#index) this.#drawView();
    else if (!this.#gesture) this.#turnTo(this.#state, shot);
  }

  #turnTo(state, index) {
    const before = this.#shot;
    this.#state = state;
    this.#index = Math.min(index, state.film.shots.length - 1);
    byId("map-name").textContent = this.#shot.name;
    if (this.#isFitted || before?.name !== this.#shot.name) this.#fit();
    else this.#draw();
    this.#fetchArt();
  }

  #fetchArt = coalesced(async () => {
    const { map, name } = this.#shot;
    const key = `${map} ${this.#state.art_version}`;
    if (key === this.#art.key) return;
    try {
      const bitmap = await fetchMap(this.#index);
      this.#art.bitmap?.close();
      // While a file is broken the server draws the old art, which must not pass for the new.
      this.#art = { key: this.#state.error ? null : key, name, bitmap };
      this.#drawArt();
    } catch (error) {
      this.#handlers.onError(error);
    }
  });

  #at(event) {
    const { left, top } = this.#chart.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  #toScreen(x, y) {
    const lens = this.#lens;
    return [lens.x + x * lens.zoom, lens.y + y * lens.zoom];
  }

  #nearest(points, [x, y]) {
    let [best, least] = [null, REACH_PX];
    for (const point of points) {
      const [px, py] = this.#toScreen(point.x, point.y);
      const distance = Math.hypot(px - x, py - y);
      if (distance <= least) [best, least] = [point, distance];
    }
    return best;
  }

  /** Return the place near the pointer, or the level's pixel if there is none or Alt is held. */
  #target(event) {
    const [x, y] = this.#at(event);
    const lens = this.#lens;
    const { places } = this.#shot;
    const place = !event.altKey && this.#nearest(places, [x, y]);
    if (place) {
      // A name that several places share could lead to another of them.
      const isUnique = places.filter((one) => one.name === place.name).length === 1;
      return { x: place.x, y: place.y, place: isUnique ? place.name : "" };
    }
    return { x: (x - lens.x) / lens.zoom, y: (y - lens.y) / lens.zoom, place: "" };
  }

  #press(event) {
    if (!this.#shot || event.button > 1) return;
    const from = this.#at(event);
    const stop = event.button === 0 ? this.#nearest(this.#stops, from) : null;
    this.#gesture = { from, stop, lens: { ...this.#lens }, hasMoved: false };
    this.#chart.setPointerCapture(event.pointerId);
  }

  #move(event) {
    if (!this.#shot) return;
    const at = this.#at(event);
    const { x, y, place } = this.#target(event);
    byId("pointer").textContent = `${place}  ${Math.round(x)},${Math.round(y)}`.trim();
    const gesture = this.#gesture;
    if (!gesture) {
      this.#chart.className = this.#nearest(this.#stops, at) ? "on-stop" : place && "on-place";
      return;
    }
    const [dx, dy] = [at[0] - gesture.from[0], at[1] - gesture.from[1]];
    gesture.hasMoved ||= Math.hypot(dx, dy) > CLICK_SLACK_PX;
    if (!gesture.hasMoved) return;
    this.#chart.className = "dragging";
    if (gesture.stop) {
      const [cx, cy] = this.#toScreen(x, y);
      setAttributes(byId("ghost"), { cx, cy }).removeAttribute("hidden");
    } else {
      this.#look({ ...gesture.lens, x: gesture.lens.x + dx, y: gesture.lens.y + dy });
    }
  }

  #release(event) {
    const gesture = this.#gesture;
    this.#endGesture();
    if (!gesture || event.button !== 0) return;
    const { stop, hasMoved } = gesture;
    const target = this.#target(event);
    if (hasMoved) {
      if (stop) this.#handlers.onDrag({ line: stop.line, column: stop.column, ...target });
    } else if (stop && !target.place) {
      this.#handlers.onSeek(this.#shot.first + Math.max(stop.first + stop.frames - 1, 0));
    } else {
      this.#handlers.onAdd({ shot: this.#index, ...target });
    }
  }

  #endGesture() {
    this.#gesture = null;
    this.#chart.className = "";
    byId("ghost").setAttribute("hidden", "");
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const { zoom, x, y } = this.#lens;
    // Plain arrows stay with the player, also after a click here.
    const pan = event.shiftKey && PANS[key];
    if (pan) this.#look({ zoom, x: x + pan[0] * 60, y: y + pan[1] * 60 });
    else if (key === "+" || key === "=") this.#zoom(ZOOM_STEP);
    else if (key === "-") this.#zoom(1 / ZOOM_STEP);
    else if (key === "0") this.#fit();
    else if (key === "Escape") this.#endGesture();
    else return;
    event.preventDefault();
  }

  #fittingZoom() {
    const [left, top, right, bottom] = this.#shot.bounds;
    const room = (side) => Math.max(side - 2 * MARGIN_PX, 1);
    const { clientWidth, clientHeight } = this.#chart;
    return Math.min(room(clientWidth) / (right - left), room(clientHeight) / (bottom - top));
  }

  #fit() {
    if (!this.#shot) return;
    const [left, top, right, bottom] = this.#shot.bounds;
    const zoom = this.#fittingZoom();
    const x = (this.#chart.clientWidth - (left + right) * zoom) / 2;
    const y = (this.#chart.clientHeight - (top + bottom) * zoom) / 2;
    this.#look({ zoom, x, y });
    this.#isFitted = true;
  }

  #zoom(times, [x, y] = [this.#chart.clientWidth / 2, this.#chart.clientHeight / 2]) {
    if (!this.#shot) return;
    const lens = this.#lens;
    const fitting = this.#fittingZoom();
    const zoom = clamp(lens.zoom * times, fitting / 2, Math.max(fitting, 16));
    const ratio = zoom / lens.zoom;
    this.#look({ zoom, x: x + (lens.x - x) * ratio, y: y + (lens.y - y) * ratio });
  }

  #look(lens) {
    this.#lens = lens;
    this.#isFitted = false;
    this.#draw();
  }

  #draw() {
    if (!this.#shot) return;
    this.#drawArt();
    this.#drawMarks();
    this.#drawView();
  }

  #drawArt() {
    const canvas = byId("art");
    canvas.width = this.#chart.clientWidth * devicePixelRatio;
    canvas.height = this.#chart.clientHeight * devicePixelRatio;
    const [left, top, right, bottom] = this.#shot.bounds;
    const size = [right - left, bottom - top].map((side) => side * this.#lens.zoom);
    const box = [...this.#toScreen(left, top), ...size].map((one) => one * devicePixelRatio);
    const context = canvas.getContext("2d");
    context.fillStyle = "#1b1e2d";
    context.fillRect(...box);
    const { bitmap, name } = this.#art;
    if (!bitmap || name !== this.#shot.name) return;
    context.imageSmoothingEnabled = box[2] < bitmap.width;
    context.imageSmoothingQuality = "high";
    context.globalAlpha = 0.8; // The art is dimmed so that the path stands out.
    context.drawImage(bitmap, ...box);
  }

  #drawMarks() {
    const { path, places } = this.#shot;
    const line = (points) =>
      points
        .map(({ x, y, cut }, index) => `${cut || !index ? "M" : "L"}${this.#toScreen(x, y)}`)
        .join("");
    const dot = (kind, r, { x, y }) => {
      const [cx, cy] = this.#toScreen(x, y);
      return shape("circle", { class: kind, cx, cy, r });
    };
    const route = (place) =>
      shape("path", { class: "route", d: line(place.route.map(([x, y]) => ({ x, y }))) });
    const d = line(path);
    byId("marks").replaceChildren(
      ...places.filter((place) => place.route).map(route),
      shape("path", { class: "casing", d }),
      shape("path", { class: "path", d }),
      ...places.map((place) => dot("place", 4, place)),
      ...this.#labels(),
      ...this.#stops.slice(0, 2000).map((stop) => dot("stop", 5, stop)),
    );
  }

  /** Label the places that have room for it. Pointing at another shows its name. */
  #labels() {
    const taken = [];
    const { clientWidth, clientHeight } = this.#chart;
    return this.#shot.places.flatMap((place) => {
      const [x, y] = this.#toScreen(place.x, place.y);
      const half = place.name.length * 3.3 + 3;
      const covers = (one) => Math.abs(one.x - x) < one.half + half && Math.abs(one.y - y) < 13;
      if (x < 0 || y < 0 || x > clientWidth || y > clientHeight || taken.some(covers)) return [];
      taken.push({ x, y, half });
      const at = { x: clamp(x, half, clientWidth - half), y: y < 22 ? y + 17 : y - 9 };
      return shape("text", { ...at, "text-anchor": "middle" }, place.name);
    });
  }

  #drawView() {
    if (!this.#view) return;
    const [x, y] = this.#toScreen(this.#view[0], this.#view[1]);
    const [width, height] = this.#view.slice(2).map((side) => side * this.#lens.zoom);
    setAttributes(byId("view"), { x, y, width, height });
    setAttributes(byId("centre"), { cx: x + width / 2, cy: y + height / 2 });
  }
}
