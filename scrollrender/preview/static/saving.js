// The script's file and the unsaved draft. Neither replaces the other without asking.

import { get, post } from "./api.js";
import { byId } from "./dom.js";

function withStorage(work) {
  try {
    return work();
  } catch {
    return null; // Storage may be full or forbidden.
  }
}

export class ScriptFile {
  #editor;
  #key;
  #base; // The text and the digest that the edits began from.
  #digestOnDisk;
  #isSaving = false;
  #isFilm;
  #isUnreadable = false;

  constructor(editor, { id, text, digest, is_film: isFilm }) {
    this.#isFilm = isFilm;
    this.#editor = editor;
    this.#key = `draft ${id}`;
    this.#digestOnDisk = digest;
    // A tab's own draft comes first, in case two tabs are open.
    const draft = withStorage(() =>
      JSON.parse(sessionStorage.getItem(this.#key) ?? localStorage.getItem(this.#key)),
    );
    const hasDraft = draft && draft.text !== text;
    this.#base = hasDraft ? draft.base : { text, digest };
    editor.open(hasDraft ? draft.text : text);
    this.edited();
  }

  get #isDirty() {
    return this.#editor.text !== this.#base.text;
  }

  edited() {
    const draft = JSON.stringify({ text: this.#editor.text, base: this.#base });
    withStorage(() => {
      for (const storage of [sessionStorage, localStorage]) {
        if (this.#isDirty) storage.setItem(this.#key, draft);
        else storage.removeItem(this.#key);
      }
    });
    this.#showStatus();
  }

  /** Show why the file cannot be read. A `reason` of null clears the message. */
  noticeUnreadable(reason) {
    if (byId("unreadable").textContent === (reason ?? "")) return;
    Object.assign(byId("unreadable"), { textContent: reason, hidden: !reason });
    this.#isUnreadable = Boolean(reason);
    this.#showStatus();
  }

  /** Take up an edit made elsewhere, unless the page has unsaved edits of its own. */
  async noticeDigest(digest) {
    if (this.#isSaving || (digest === this.#base.digest && digest === this.#digestOnDisk)) return;
    if (digest === this.#digestOnDisk && this.#isDirty) return;
    const base = this.#base;
    const saved = await get("saved");
    if (this.#isSaving || base !== this.#base) return;
    this.#digestOnDisk = saved.digest;
    if (!this.#isDirty || saved.text === this.#editor.text) this.#adopt(saved);
    this.#showStatus();
  }

  async save() {
    if (this.#isSaving) return;
    this.#isSaving = true;
    try {
      await this.#saveOver(this.#base.digest);
    } finally {
      this.#isSaving = false;
    }
  }

  async #saveOver(digest) {
    const { text } = this.#editor;
    try {
      this.#digestOnDisk = (await post("save", { text, digest })).digest;
      this.#base = { text, digest: this.#digestOnDisk };
      this.edited();
    } catch (error) {
      if (error.status !== 409) throw error;
      const saved = await get("saved");
      const choice = await this.#ask(saved);
      if (choice === "mine") await this.#saveOver(saved.digest);
      if (choice === "theirs") this.#adopt(saved);
    }
  }

  #ask(saved) {
    const dialog = byId("conflict");
    byId("theirs").textContent = saved.text ?? "(Nothing: it was deleted.)";
    dialog.returnValue = "";
    dialog.showModal();
    return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
  }

  #adopt({ text, digest }) {
    this.#base = { text: text ?? this.#base.text, digest };
    this.#digestOnDisk = digest;
    if (text !== null) this.#editor.replace(text);
    this.edited();
  }

  #showStatus() {
    let status = this.#base.digest ? "Saved" : "No file yet";
    if (this.#isDirty) status = "Unsaved";
    if (this.#digestOnDisk !== this.#base.digest) status = "Changed elsewhere";
    if (this.#isUnreadable) status = "Cannot be read";
    byId("saved").textContent = status;
    byId("saved").classList.toggle("unsaved", status !== "Saved");
    byId("save-first").hidden = !this.#isFilm || status === "Saved";
  }
}
