// The script: a plain textarea over a coloured copy, which has the numbers and the marks.

import { byId, element } from "./dom.js";

// This pattern only colours the words. The server decides what a line means.
const WORDS = /"[^"]*"?|'[^']*'|#[\da-f]{3,8}\b|#.*|;|\s+|[^\s;]+/gi;

function colouredLine(text, mistakes) {
  const line = element("div", mistakes.length ? "line wrong" : "line");
  let [column, isFirst] = [1, true];
  for (const word of text.match(WORDS) ?? []) {
    const end = column + [...word].length;
    let kind = "";
    if (word[0] === "#") kind = !isFirst && /^#[\da-f]+$/i.test(word) ? "number" : "comment";
    else if (/^["']/.test(word)) kind = "string";
    else if (/^[-+.]?\d/.test(word)) kind = "number";
    else if (isFirst && /^\w/.test(word)) kind = "verb";
    const isWrong = mistakes.some((one) => one.column < end && column < one.column + one.width);
    line.append(element("span", isWrong ? `${kind} mistake` : kind, word));
    if (word.trim()) isFirst = word === ";";
    column = end;
  }
  return line;
}

export class Editor {
  #area = byId("text");
  #lines = byId("lines");
  #mistakes = [];
  #playing = new Set();
  #onChange;

  constructor({ onChange, onLine }) {
    this.#onChange = onChange;
    this.#area.oninput = () => this.#changed();
    this.#lines.onclick = ({ target }) =>
      onLine([...this.#lines.children].indexOf(target.closest(".line")) + 1);
  }

  get text() {
    return this.#area.value;
  }

  get caretLine() {
    return this.text.slice(0, this.#area.selectionStart).split("\n").length;
  }

  open(text) {
    Object.assign(this.#area, { value: text, disabled: false });
    this.#area.setSelectionRange(0, 0);
    this.#paint();
  }

  /** Replace the text as if the difference were typed, so that Ctrl-Z takes it back. */
  replace(text) {
    const old = this.text;
    if (text === old) return;
    const shorter = Math.min(old.length, text.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old[head] === text[head]) head += 1;
    while (tail < shorter - head && old.at(-1 - tail) === text.at(-1 - tail)) tail += 1;
    this.#focused(() => {
      this.#area.setSelectionRange(head, old.length - tail);
      const typed = text.slice(head, text.length - tail);
      if (document.activeElement === this.#area) document.execCommand("insertText", false, typed);
    });
    if (this.text !== text) {
      this.#area.value = text;
      this.#changed();
    }
  }

  /** Run "undo" or "redo" on the script while the focus is elsewhere. */
  history(command) {
    this.#focused(() => document.execCommand(command));
  }

  goTo({ line, column, width }) {
    const lines = this.text.split("\n");
    const above = lines.slice(0, line - 1).reduce((sum, one) => sum + one.length + 1, 0);
    const offset = (count) => above + [...(lines[line - 1] ?? "")].slice(0, count).join("").length;
    this.#area.focus({ preventScroll: true });
    this.#area.setSelectionRange(offset(column - 1), offset(column - 1 + width));
    this.#lines.children[line - 1]?.scrollIntoView({ block: "nearest" });
  }

  markMistakes(mistakes) {
    this.#mistakes = mistakes;
    this.#paint();
  }

  markPlaying(numbers) {
    const rows = this.#lines.children;
    const fresh = [...numbers].find((number) => !this.#playing.has(number));
    for (const number of new Set([...this.#playing, ...numbers])) {
      rows[number - 1]?.classList.toggle("playing", numbers.has(number));
    }
    this.#playing = numbers;
    if (fresh && document.activeElement !== this.#area) this.#reveal(rows[fresh - 1]);
  }

  /** Bring a row into view by scrolling the script, never the page. */
  #reveal(row) {
    const sheet = byId("sheet");
    const top = row ? row.offsetTop - sheet.scrollTop : 0;
    if (top < 0 || top > sheet.clientHeight - 30) sheet.scrollTop += top - sheet.clientHeight / 3;
  }

  #focused(work) {
    const before = document.activeElement;
    this.#area.focus({ preventScroll: true });
    work();
    if (before === this.#area) return;
    this.#area.blur();
    before?.focus({ preventScroll: true });
  }

  #changed() {
    this.#paint();
    this.#area.scrollTop = 0; // It may have scrolled before its copy grew.
    if (document.activeElement === this.#area) this.#reveal(this.#lines.children[this.caretLine - 1]);
    this.#onChange();
  }

  #paint() {
    const rows = document.createDocumentFragment();
    this.text.split("\n").forEach((text, index) => {
      const row = colouredLine(text, this.#mistakes.filter((one) => one.line === index + 1));
      row.classList.toggle("playing", this.#playing.has(index + 1));
      rows.append(row);
    });
    this.#lines.replaceChildren(rows);
  }
}
