// Small helpers for elements. Text goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, value);
  return target;
}

export function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  made.textContent = text;
  return setAttributes(made, attributes);
}

/** Wrap `work` so that its runs never overlap. Calls during a run cause one more run. */
export function coalesced(work) {
  let running = null;
  let again = false;
  async function run() {
    while (again) {
      again = false;
      await work();
    }
  }
  return function ask() {
    again = true;
    running ??= run().finally(() => {
      running = null;
      if (again) ask();
    });
    return running;
  };
}
