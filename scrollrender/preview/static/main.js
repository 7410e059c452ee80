// Joins the parts of the page, and keeps them in step with the server.

import { get, pageFor } from "./api.js";
import { byId, coalesced } from "./dom.js";
import { Editor } from "./editor.js";
import { ExportPanel } from "./export.js";
import { blocksOf, isOn, momentOf } from "./film.js";
import { listenForKeys } from "./keys.js";
import { LayerList } from "./layers.js";
import { ScriptLink } from "./link.js";
import { LevelMap } from "./map.js";
import { Player } from "./player.js";
import { showProblems } from "./problems.js";
import { Sound } from "./sound.js";
import { Timeline } from "./timeline.js";

const PULSE_MS = 150;
const RETRY_MS = 500;
const TYPING_PAUSE_MS = 40;

let state = {};
let blocks = [];
let typing;
let facts;
let link;
let exportPanel;

const editor = new Editor({
  onChange() {
    link.showStanding();
    clearTimeout(typing);
    typing = setTimeout(exchange, TYPING_PAUSE_MS);
  },
  onLine: seekLine,
});
const sound = new Sound({ onError: report });
const player = new Player({ sound, onFrame: showFrame, onError: report });
const timeline = new Timeline({ onScrub: (frame) => player.stopAt(frame) });
const layers = new LayerList({ onSwitch: (fields) => request("switch", fields) });
const map = new LevelMap({
  onAdd: add,
  onDrag: (fields) => request("drag", fields),
  onSeek: (frame) => player.stopAt(frame),
  onShot: (index, shot) => layers.load(index, shot.layers),
  onError: report,
});

function report(error) {
  if (error.isLostServer) showLost(error.message);
  else listProblems(error.message);
}

function showLost(message) {
  if (byId("lost").textContent !== message) byId("lost").textContent = message;
  if (!message) return;
  exportPanel?.interrupt();
  if (player.isPlaying) player.step(0);
}

function listProblems(refusal) {
  showProblems(state, refusal, (mistake) => editor.goTo(mistake));
}

function showFrame(frame) {
  timeline.show(frame.number);
  map.show(frame);
  // The first frame comes before the first command's frames.
  const moment = Math.max(momentOf(state.film, frame.number), 1);
  const isShown = editor.text === state.text && !state.error;
  const playing = isShown ? blocks.filter((one) => one.line && isOn(one, moment)) : [];
  editor.markPlaying(new Set(playing.map((one) => one.line)));
}

function seekLine(line) {
  const below = blocks.filter((one) => one.line >= line);
  const [nearest] = below.sort((a, b) => a.line - b.line || a.first - b.first);
  if (line && nearest) player.seek(nearest.first);
}

/** Make a request about the script. Return whether the server took it. */
async function request(name, fields) {
  try {
    await link.request(name, fields);
    return true;
  } catch (error) {
    report(error);
    return false;
  }
}

/** Add a move or a walk. A walk then plays, up to where the next shot would take over the map. */
async function add(fields) {
  if (!(await request("add", fields)) || !fields.actor) return;
  const { shots } = state.film;
  const { stops, first, frames } = shots[fields.shot];
  const walk = stops.findLast((stop) => stop.actor === fields.actor);
  const block = blocks.find((one) => one.row === "actors" && one.line === walk?.line);
  const end = Math.min(first + frames, shots[fields.shot + 1]?.first ?? Infinity) - 1;
  if (block && block.first < end) player.playPart(block.first, Math.min(walk.frame, end));
}

function apply(fresh) {
  const hasNewArt = fresh.art_version !== state.art_version;
  state = fresh;
  editor.markMistakes(state.mistakes);
  listProblems();
  if (hasNewArt && facts.pick) listLevels().catch(report);
  const { film } = state;
  if (!film) return;
  const preset = film.preset ? ` · preset ${film.preset}` : "";
  const rate = Number(film.fps.toFixed(2));
  byId("facts").textContent = `${film.size.join(" × ")} · ${rate} fps${preset}`;
  document.body.classList.toggle("transparent", film.has_alpha);
  blocks = blocksOf(film);
  for (const part of [timeline, exportPanel, player]) part.load(film);
  for (const part of [map, sound]) part.load(state);
}

async function listLevels() {
  const list = byId("level");
  const levels = await get("levels");
  list.replaceChildren(...levels.map(({ pick, label }) => new Option(label, pick)));
  Object.assign(list, { value: facts.pick, hidden: false });
  list.onchange = async () => {
    const page = pageFor(list.value);
    list.value = facts.pick; // This page may yet stay.
    await exchange();
    if (!byId("lost").textContent) location.assign(page);
  };
}

async function takePulse(pulse) {
  showLost("");
  exportPanel.show(pulse.export);
  if (pulse.version !== state.version) apply(await get("state"));
}

const exchange = coalesced(() => link.exchange().catch(report));

async function beat() {
  await exchange();
  setTimeout(beat, byId("lost").textContent ? RETRY_MS : PULSE_MS);
}

async function start() {
  facts = await get("start");
  document.title = `${facts.name} · scrollrender`;
  byId("name").textContent = facts.name;
  byId("script-name").firstChild.textContent = byId("script-name").title = facts.script_name;
  link = new ScriptLink(editor, (await get("pulse")).script, facts.pick, takePulse);
  exportPanel = new ExportPanel(facts, (name, fields) => link.request(name, fields));
  const save = () => link.save().then(() => listProblems(), report);
  byId("save").onclick = save;
  byId("revert").onclick = () => request("revert");
  const playFromCaret = () => {
    if (!player.isPlaying) seekLine(editor.caretLine);
    player.toggle();
  };
  listenForKeys({ player, editor, sound, save, playFromCaret });
  beat();
}

start().catch((error) => showLost(error.message));
