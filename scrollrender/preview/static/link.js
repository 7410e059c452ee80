// Keeps the editor's text in step with the server's, which all tabs share and a restart keeps.

import { get, identity, post } from "./api.js";
import { byId } from "./dom.js";

const STANDINGS = {
  saved: "Saved",
  unsaved: "Unsaved",
  absent: "No file yet",
  changed: "Changed elsewhere",
  unreadable: "Cannot be read",
};
const QUESTIONS = {
  file: ["The file now holds this:", "Load the file", "Overwrite it"],
  tab: ["Another tab has typed this:", "Take that text", "Keep mine"],
};

function withStorage(work) {
  try {
    return work(localStorage);
  } catch {
    return null; // Storage may be full or forbidden.
  }
}

/** Ask whose text is to stay. The answer is "mine", "theirs", or empty for neither. */
function ask(rival, text) {
  const dialog = byId("conflict");
  const [lead, theirs, mine] = QUESTIONS[rival];
  byId("conflict-lead").textContent = lead;
  byId("take-theirs").textContent = theirs;
  byId("take-mine").textContent = mine;
  byId("take-neither").hidden = rival === "tab";
  byId("theirs").textContent = text ?? "(Nothing: it was deleted.)";
  byId("lost").textContent = ""; // A server that tells of a conflict is there.
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

export class ScriptLink {
  #editor;
  #known; // The script as the server last told of it.
  #turns = Promise.resolve();
  #onPulse;

  /** `onPulse` is given every answer of the server, once the editor has followed it. */
  constructor(editor, script, pick, onPulse) {
    // Text that could not be sent before its tab closed waits in the browser for the next one.
    const key = `unsent ${identity.token} ${pick}`;
    const unsent = withStorage((storage) => JSON.parse(storage.getItem(key)));
    withStorage((storage) => storage.removeItem(key));
    this.#editor = editor;
    this.#known = unsent?.known ?? script;
    this.#onPulse = onPulse;
    editor.open(unsent?.text ?? script.text);
    this.showStanding();
    addEventListener("pagehide", () => {
      const left = JSON.stringify({ text: editor.text, known: this.#known });
      if (this.#hasUnsentText) withStorage((storage) => storage.setItem(key, left));
    });
    addEventListener("beforeunload", (event) => this.#hasUnsentText && event.preventDefault());
  }

  get #hasUnsentText() {
    return this.#editor.text !== this.#known.text;
  }

  /** Send what was typed, or else hear what has changed. */
  exchange() {
    return this.#inTurn(() => (this.#hasUnsentText ? this.#send() : this.#follow(get("pulse"))));
  }

  /** Post a request about the editor's text, such as a click on the map or an export. */
  request(name, fields) {
    return this.#inTurn(async () => {
      await this.#send();
      await this.#follow(post(name, { text: this.#known.text, ...fields }));
    });
  }

  save() {
    return this.#inTurn(async () => {
      await this.#send();
      await this.#saveOver(this.#known.digest);
    });
  }

  showStanding() {
    const { standing, trouble } = this.#known;
    const isClean = standing === "saved" || standing === "absent";
    const shown = isClean && this.#hasUnsentText ? "unsaved" : standing;
    const status = byId("saved");
    if (status.textContent !== STANDINGS[shown]) status.textContent = STANDINGS[shown];
    status.classList.toggle("unsaved", shown !== "saved");
    byId("revert").hidden = shown !== "unsaved" && shown !== "changed";
    if (byId("trouble").textContent !== (trouble ?? "")) byId("trouble").textContent = trouble;
  }

  /** Requests take turns, so that no older answer can undo a newer edit. */
  #inTurn(work) {
    const result = this.#turns.then(work);
    this.#turns = result.catch(() => {});
    return result;
  }

  async #send() {
    if (!this.#hasUnsentText) return;
    const { text } = this.#editor;
    const { text: seen, digest } = this.#known;
    try {
      await this.#follow(post("script", { text, seen, digest }), text);
    } catch (error) {
      if (error.status !== 409) throw error;
      const { script } = await get("pulse");
      const choice = await ask("tab", script.text);
      this.#known = script;
      if (choice === "theirs") this.#editor.replace(script.text);
      await this.#send();
    }
  }

  async #saveOver(digest) {
    try {
      await this.#follow(post("save", { text: this.#known.text, digest }));
    } catch (error) {
      if (error.status !== 409) throw error;
      const saved = await get("saved");
      const choice = await ask("file", saved.text);
      if (choice === "mine") await this.#saveOver(saved.digest);
      if (choice === "theirs") await this.#follow(post("revert"));
    }
  }

  /** Take up an answer. `agreed` is the text that the server had from this tab. */
  async #follow(answer, agreed = this.#known.text) {
    const pulse = await answer;
    const { script } = pulse;
    if (this.#editor.text === agreed) {
      this.#known = script;
      this.#editor.replace(script.text);
    } else if (script.text === agreed) {
      this.#known = script;
    } else {
      // Both sides have changed. The next text that is sent finds that out, and loses neither.
      this.#known = { ...this.#known, text: agreed };
    }
    this.showStanding();
    await this.#onPulse(pulse);
  }
}
