// The switches for the layers of the shot that the map shows.

import { byId, element } from "./dom.js";

export class LayerList {
  #shot = 0;
  #layers = [];
  #boxes = [];
  #onSwitch;

  constructor({ onSwitch }) {
    this.#onSwitch = onSwitch;
    // The list opens above its button, or below it if the room there is larger.
    byId("layers").onbeforetoggle = ({ target }) => {
      const { top, bottom, right } = byId("open-layers").getBoundingClientRect();
      const opensUp = top > innerHeight - bottom;
      Object.assign(target.style, {
        top: opensUp ? "auto" : `${bottom + 4}px`,
        bottom: opensUp ? `${innerHeight - top + 4}px` : "auto",
        right: `${Math.max(Math.min(innerWidth - right, innerWidth - 248), 8)}px`,
        maxHeight: `${(opensUp ? top : innerHeight - bottom) - 12}px`,
      });
    };
  }

  load(shot, layers) {
    const names = (some) => JSON.stringify(some.map((layer) => layer.name));
    // Boxes that stay keep the keyboard's focus.
    if (names(layers) !== names(this.#layers)) this.#build(layers);
    this.#shot = shot;
    this.#layers = layers;
    this.#tick();
    byId("open-layers").hidden = !layers.length;
  }

  #build(layers) {
    const rows = layers.map(({ name, is_in_group: isInGroup }) => {
      const box = Object.assign(element("input"), { type: "checkbox" });
      box.onchange = async () => {
        await this.#onSwitch({ shot: this.#shot, layer: name, is_on: box.checked });
        this.#tick();
      };
      const row = element("label", isInGroup ? "member" : "");
      row.append(box, name);
      return row;
    });
    this.#boxes = rows.map((row) => row.firstChild);
    byId("layers").replaceChildren(...rows);
  }

  #tick() {
    this.#layers.forEach((layer, index) => (this.#boxes[index].checked = layer.is_on));
  }
}
