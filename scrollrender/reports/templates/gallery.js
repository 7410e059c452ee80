"use strict";
const filter = document.getElementById("filter");
const folded = (text) => text.normalize("NFC").toLowerCase();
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
filter.addEventListener("input", applyFilter);
filter.addEventListener("submit", (event) => event.preventDefault());
addEventListener("pageshow", applyFilter); // Going back restores the form's values.
addEventListener("hashchange", () => {
  const target = document.querySelector(":target");
  if (!target?.closest("[hidden]")) return;
  filter.reset();
  applyFilter();
  target.scrollIntoView();
});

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
for (const pair of document.querySelectorAll(".whole .pair")) sizes.observe(pair);

// A video fetches its first picture only once it is near the screen.
const nearby = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    target.preload = "metadata";
    nearby.unobserve(target);
  }
}, { rootMargin: "200px" });
for (const video of document.querySelectorAll("video")) nearby.observe(video);
