"use strict";
const filter = document.getElementById("filter");
const folded = (text) => text.normalize("NFKD").replace(/\p{Diacritic}/gu, "").toLowerCase();
const cards = [...document.querySelectorAll("article")];
for (const control of document.querySelectorAll("#filter, button")) control.hidden = false;

function applyFilter() {
  const words = folded(filter.words.value).split(/\s+/);
  const kind = filter.kind.value;
  for (const card of cards) {
    const text = folded(card.dataset.words);
    card.hidden = !words.every((word) => text.includes(word)) || (kind !== "" && card.className !== kind);
  }
  const shown = cards.filter((card) => !card.hidden).length;
  filter.querySelector("output").value = shown < cards.length ? `${shown} of ${cards.length} shown` : "";
}
// Each entry of the browser's history keeps its filter, so that Back restores it.
function rememberFilter() {
  applyFilter();
  history.replaceState({ words: filter.words.value, kind: filter.kind.value }, "");
}
filter.addEventListener("input", rememberFilter);
filter.addEventListener("submit", (event) => event.preventDefault());

// The browser misses an id that has a percent sign, or whose accents are composed another way.
function linkedCard() {
  const address = (id) => new URL(`#${id.normalize()}`, "file:///").hash;
  return cards.find((card) => address(card.id) === location.hash);
}
function arrive() {
  if (history.state) {
    filter.words.value = history.state.words;
    filter.kind.value = history.state.kind;
    applyFilter();
    return;
  }
  const target = document.querySelector(":target") ?? linkedCard();
  if (target?.closest("[hidden]")) filter.reset();
  if (target && !target.matches(":target")) location.replace(target.querySelector("h2 a").href);
  rememberFilter();
  measureBar();
  target?.scrollIntoView();
}
addEventListener("pageshow", arrive);
addEventListener("hashchange", arrive);

function measureBar() {
  document.documentElement.style.setProperty("--bar", `${filter.offsetHeight}px`);
}
new ResizeObserver(measureBar).observe(filter);

function split(figure, percent) {
  const slider = figure.querySelector("input");
  slider.value = percent;
  figure.style.setProperty("--split", `${percent}%`);
  figure.style.setProperty("--at", percent / 100);
}
addEventListener("input", ({ target }) => {
  if (target.type === "range") split(target.closest("figure"), target.valueAsNumber);
});
function drag(event) {
  const pair = event.target.closest?.(".pair");
  if (!pair || event.buttons !== 1 || event.target.closest("a")) return;
  const { left, width } = pair.getBoundingClientRect();
  if (event.type === "pointerdown") pair.setPointerCapture(event.pointerId);
  split(pair.closest("figure"), Math.min(100, Math.max(0, (100 * (event.clientX - left)) / width)));
}
addEventListener("pointerdown", drag);
addEventListener("pointermove", drag);

async function copy(button) {
  const command = button.previousElementSibling;
  getSelection().selectAllChildren(command);
  try {
    await navigator.clipboard.writeText(command.textContent);
    button.textContent = "Copied";
  } catch {
    // Pages served by plain HTTP have no clipboard object.
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}
function enlarge(button) {
  const figure = button.closest("figure");
  button.setAttribute("aria-pressed", figure.classList.toggle("enlarged"));
  figure.querySelector(".mark").scrollIntoView({ block: "nearest", inline: "center" });
}
addEventListener("click", ({ target }) => {
  if (target.matches(".copy")) copy(target);
  if (target.matches(".enlarge")) enlarge(target);
});

// Pixels stay crisp when enlarged, but a shrunken level needs smoothing to be legible.
const sizes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    const shrunk = contentRect.width < Number(target.style.getPropertyValue("--pixels"));
    target.closest("figure").classList.toggle("shrunk", shrunk);
  }
});
for (const pair of document.querySelectorAll(".pair")) sizes.observe(pair);

// An output is often enlarged already, so a whole fraction of its size keeps its pixels even.
const NARROWEST_VIEW = 320;
function fit(picture) {
  const width = picture.naturalWidth || picture.videoWidth;
  const height = picture.naturalHeight || picture.videoHeight;
  picture.style.width = "";
  const room = picture.clientWidth;
  if (!width || !room) return;
  let even = width * Math.floor(room / width);
  for (let divisor = 2; !even && width / divisor >= NARROWEST_VIEW; divisor++) {
    if (width % divisor === 0 && height % divisor === 0 && width / divisor <= room) even = width / divisor;
  }
  if (even) picture.style.width = `${even}px`;
  picture.classList.toggle("shrunk", !even);
}
const PICTURES = ".preview, .old img";
for (const type of ["load", "loadedmetadata"]) {
  document.addEventListener(type, ({ target }) => target.matches?.(PICTURES) && fit(target), true);
}
const rooms = new ResizeObserver((entries) => {
  // A picture's new size changes its card's, which an observer must not do at once.
  requestAnimationFrame(() => entries.forEach(({ target }) => target.querySelectorAll(PICTURES).forEach(fit)));
});
for (const card of cards) rooms.observe(card);

// A video fetches its first picture only once it is near the screen.
const nearby = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    target.preload = "metadata";
    nearby.unobserve(target);
  }
}, { rootMargin: "200px" });
for (const video of document.querySelectorAll("video")) nearby.observe(video);
