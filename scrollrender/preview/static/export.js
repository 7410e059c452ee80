// The export panel. It shows a command only beside the file that the command makes.

import { address } from "./api.js";
import { byId } from "./dom.js";

const STOPPED = "The server stopped during the export. Render again once it is back.";

const sizeOf = (bytes) =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

function summary({ state, done, frames, size, error }, isCurrent) {
  if (state === "failed") return error;
  if (state === "cancelled") return "Cancelled.";
  if (state === "done" && !isCurrent) return "This is an earlier export. Render again for a new one.";
  if (state === "done") return `Rendered ${frames} frames of ${size.join(" × ")}.`;
  if (!frames) return "Starting…";
  return done < frames ? `Frame ${done} of ${frames}` : "Finishing…";
}

export class ExportPanel {
  #presets;
  #formats;
  #film = null;
  #status = null;
  #shown = "";

  /** `request` posts to the server, whose answer then comes to `show`. */
  constructor({ presets, formats }, request) {
    this.#presets = presets;
    this.#formats = formats;
    const [preset, format] = [byId("preset"), byId("format")];
    preset.append(...presets.map(({ name, label }) => new Option(label, name)));
    format.append(...formats.map(({ name }) => new Option(name)));
    preset.onchange = () => this.#suggestFormat();
    format.onchange = () => this.#draw();
    const ask = (name, fields) => request(name, fields).catch((error) => this.#fail(error.message));
    byId("start-export").onclick = () =>
      ask("export", { preset: preset.value, format: format.value });
    byId("cancel-export").onclick = () => ask("cancel");
    byId("copy").onclick = () => {
      getSelection().selectAllChildren(byId("command"));
      document.execCommand("copy");
    };
  }

  load(film) {
    const before = this.#film;
    this.#film = film;
    if (film.format !== before?.format || film.has_alpha !== before.has_alpha) this.#suggestFormat();
  }

  show(status) {
    this.#status = status;
    this.#draw();
  }

  /** The server is gone, and its export with it. */
  interrupt() {
    const wasRunning = this.#status?.state === "running";
    if (this.#status) this.show(null);
    if (wasRunning) this.#fail(STOPPED);
  }

  /** Pick the format that the preset is meant for, or the first that can hold the film. */
  #suggestFormat() {
    const list = byId("format");
    const fits = this.#formats.map((one) => one.holds_alpha || !this.#film?.has_alpha);
    fits.forEach((does, index) => (list.options[index].disabled = !does));
    const preset = this.#presets.find(({ name }) => name === byId("preset").value);
    list.value = (preset ?? this.#film)?.format ?? list.value;
    if (!fits[list.selectedIndex]) list.selectedIndex = fits.indexOf(true);
    this.#draw();
  }

  #fail(message) {
    Object.assign(byId("export-status"), { textContent: message, className: "failed" });
  }

  #draw() {
    const status = this.#status;
    const { state, done, frames, name, bytes, command, notices, preset, format } = status ?? {};
    const isCurrent =
      status?.is_current && preset === byId("preset").value && format === byId("format").value;
    // Unchanged text is left alone, so that it can be selected.
    const shown = JSON.stringify([status, isCurrent]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const isRunning = state === "running";
    byId("start-export").hidden = isRunning;
    byId("cancel-export").hidden = byId("progress").hidden = !isRunning;
    if (frames) byId("progress").value = done / frames;
    else byId("progress").removeAttribute("value");
    const percent = Math.floor((100 * done) / (frames || 1));
    byId("open-export").textContent = isRunning ? `Exporting ${percent}%` : "Export";
    const lines = status ? [summary(status, isCurrent), ...(isCurrent ? notices : [])] : [];
    Object.assign(byId("export-status"), { textContent: lines.join("\n"), className: state ?? "" });
    Object.assign(byId("download"), {
      hidden: state !== "done",
      className: isCurrent ? "" : "earlier",
      href: address("download"),
      download: name,
      textContent: `Download ${isCurrent ? "" : "the earlier "}${name} (${sizeOf(bytes)})`,
    });
    byId("equal").hidden = !isCurrent || !command;
    byId("save-first").hidden = !isCurrent || Boolean(command);
    byId("command").textContent = isCurrent ? command : "";
  }
}
