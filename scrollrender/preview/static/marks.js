// What is drawn over the map, and which of it lies under the pointer.

import { byId, clamp, shape } from "./dom.js";

const REACH_PX = 10;
const LABEL_HEIGHT_PX = 13;
const UNLABELLED_PX = 4; // A place with no label counts as this much further away.
const STOP_GAP_PX = 13;
const MOST_STACKED = 19; // So many stops fit in two rings about one spot.
const MOST_STOPS = 2000;

const distance = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);

/** Return the first of the nearest marks that are within reach. */
function nearest(marks, distanceOf) {
  let [best, least] = [null, REACH_PX];
  for (const mark of marks) {
    if (distanceOf(mark) < least) [best, least] = [mark, distanceOf(mark)];
  }
  return best;
}

/** Give each stop its point on the screen. Those at one spot stand in rings about the first. */
function fanned(stops, lens) {
  const counts = new Map();
  return stops.slice(0, MOST_STOPS).map((stop) => {
    const spot = lens.toScreen(stop.x, stop.y);
    const key = String(spot.map((side) => Math.round(side / 3)));
    const rank = (counts.get(key) ?? 0) % MOST_STACKED;
    counts.set(key, rank + 1);
    const [ring, turn] = rank <= 6 ? [Math.min(rank, 1), rank / 6] : [2, rank / 12];
    const [radius, angle] = [ring * STOP_GAP_PX, (turn - 1 / 12) * 2 * Math.PI];
    const at = [spot[0] + radius * Math.cos(angle), spot[1] + radius * Math.sin(angle)];
    return { ...stop, spot, at };
  });
}

/** Give each place its point on the screen, and a label if there is room for one. */
function labelled(places, lens, [width, height]) {
  const taken = [];
  return places.map((place) => {
    const at = lens.toScreen(place.x, place.y);
    const [x, y] = at;
    const half = place.name.length * 3.3 + 3;
    const label = { x: clamp(x, half, width - half), y: y < 22 ? y + 17 : y - 9, half };
    const covers = (one) =>
      Math.abs(one.x - label.x) < one.half + half && Math.abs(one.y - label.y) < LABEL_HEIGHT_PX;
    if (x < 0 || y < 0 || x > width || y > height || taken.some(covers)) return { ...place, at };
    taken.push(label);
    return { ...place, at, label };
  });
}

export class Marks {
  #stops = [];
  #places = [];

  draw(shot, lens, size) {
    const stops = (this.#stops = fanned(shot.stops, lens));
    const places = (this.#places = labelled(shot.places, lens, size));
    const line = (points) =>
      points
        .map(({ x, y, cut }, index) => `${cut || !index ? "M" : "L"}${lens.toScreen(x, y)}`)
        .join("");
    const through = (pairs) => line(pairs.map(([x, y]) => ({ x, y })));
    const stroke = (kind, d) => shape("path", { class: kind, d });
    const cased = (kind, d) => [stroke("casing", d), stroke(kind, d)];
    const dot = (kind, r, [cx, cy]) => shape("circle", { class: kind, cx, cy, r });
    const text = ({ label: { x, y }, name }) => shape("text", { x, y }, name);
    byId("marks").replaceChildren(
      ...places.filter((one) => one.route).map((one) => stroke("route", through(one.route))),
      ...cased("path", line(shot.path)),
      ...shot.ways.flatMap((way) => cased("way", through(way))),
      stroke("tether", stops.map(({ spot, at }) => `M${spot}L${at}`).join("")),
      ...places.map((place) => dot("place", 4, place.at)),
      ...places.filter((place) => place.label).map(text),
      ...stops.map((stop) => dot(stop.actor ? "stop acting" : "stop", 5, stop.at)),
    );
  }

  stopAt(point) {
    return nearest(this.#stops, (stop) => distance(stop.at, point));
  }

  /** Return the place whose dot or label is there. Of several, the one whose name shows wins. */
  placeAt(point) {
    const [x, y] = point;
    const isOn = (label) =>
      Math.abs(label.x - x) < label.half && y <= label.y + 2 && y > label.y - LABEL_HEIGHT_PX + 2;
    const away = (place) => distance(place.at, point) + (place.label ? 0 : UNLABELLED_PX);
    return this.#places.find(({ label }) => label && isOn(label)) ?? nearest(this.#places, away);
  }
}
