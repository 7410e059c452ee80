// Joins the parts of the page, and keeps them in step with the server.

import { get, post } from "./api.js";
import { byId, coalesced } from "./dom.js";
import { Editor } from "./editor.js";
import { ExportPanel } from "./export.js";
import { commandsOf, isOn, momentOf } from "./film.js";
import { listenForKeys } from "./keys.js";
import { LevelMap } from "./map.js";
import { Player } from "./player.js";
import { showProblems } from "./problems.js";
import { ScriptFile } from "./saving.js";
import { Timeline } from "./timeline.js";

const PULSE_MS = 150;
const TYPING_PAUSE_MS = 40;

let state = { version: 0 };
let commands = [];
let sentText = null;
let goodText = null; // The text that the film on show was made from.
let typing;
let edits = Promise.resolve();
let file;
let exportPanel;

const editor = new Editor({
  onChange() {
    file.edited();
    clearTimeout(typing);
    typing = setTimeout(sync, TYPING_PAUSE_MS);
  },
  onLine: seekLine,
});
const player = new Player({ onFrame: showFrame, onError: report });
const timeline = new Timeline({ onScrub: (frame) => player.stopAt(frame) });
const map = new LevelMap({
  onAdd: (fields) => rewrite("add", fields),
  onDrag(fields) {
    if (editor.text === goodText) rewrite("drag", fields);
    else report(new Error("The map shows an earlier script. Mend the mistakes, then drag again."));
  },
  onSeek: (frame) => player.stopAt(frame),
  onError: report,
});

function report(error) {
  if (error.status === 0 || error.status === 403) showLost(error.message);
  else listProblems(error.message);
}

function showLost(message) {
  Object.assign(byId("lost"), { textContent: message, hidden: !message });
}

function listProblems(refusal) {
  showProblems(state, refusal, (mistake) => editor.goTo(mistake));
}

function showFrame(frame) {
  timeline.show(frame.number);
  map.show(frame);
  // The first frame comes before the first command's frames.
  const moment = Math.max(momentOf(state.film, frame.number), 1);
  const playing = editor.text === goodText ? commands.filter((one) => isOn(one, moment)) : [];
  editor.markPlaying(new Set(playing.map((one) => one.line)));
}

function seekLine(line) {
  const below = commands.filter((one) => one.line >= line);
  const [nearest] = below.sort((a, b) => a.line - b.line || a.first - b.first);
  if (line && nearest) player.seek(nearest.first);
}

function apply(fresh) {
  state = fresh;
  const { film, error, mistakes } = state;
  if (!error) goodText = sentText;
  editor.markMistakes(mistakes);
  listProblems();
  if (!film) return;
  const preset = film.preset ? ` · preset ${film.preset}` : "";
  const rate = Number(film.fps.toFixed(2));
  byId("facts").textContent = `${film.size.join(" × ")} · ${rate} fps${preset}`;
  commands = commandsOf(film);
  timeline.load(film, goodText ?? "");
  map.load(state);
  player.load(film);
}

/** Send the text if it is new. Otherwise, fetch what changed on the server. */
const sync = coalesced(async () => {
  const { text } = editor;
  try {
    const fresh = await (text === sentText ? get("state") : post("script", { text }));
    sentText = text;
    apply(fresh);
  } catch (error) {
    report(error);
  }
});

/** Have the server edit the script. Edits take turns, so a second click builds on the first. */
function rewrite(name, fields) {
  const edit = async () => {
    const { text } = editor;
    const answer = await post(name, { text, ...fields });
    if (editor.text === text) editor.replace(answer.text);
  };
  edits = edits.then(edit).catch(report);
}

async function pulse() {
  try {
    const { version, digest, unreadable, export: status } = await get("pulse");
    const wasLost = !byId("lost").hidden;
    showLost("");
    exportPanel.show(status);
    file.noticeUnreadable(unreadable);
    if (!unreadable) await file.noticeDigest(digest);
    if (version > state.version || wasLost) await sync();
  } catch (error) {
    report(error);
  }
  setTimeout(pulse, PULSE_MS);
}

async function start() {
  const facts = await get("start");
  document.title = `${facts.name} · scrollrender`;
  byId("name").textContent = facts.name;
  byId("script-name").textContent = facts.script_name;
  file = new ScriptFile(editor, facts);
  exportPanel = new ExportPanel(facts, () => editor.text);
  const save = () => file.save().then(() => listProblems(), report);
  byId("save").onclick = save;
  const playFromCaret = () => {
    if (!player.isPlaying) seekLine(editor.caretLine);
    player.toggle();
  };
  listenForKeys({ player, editor, save, playFromCaret });
  await sync();
  pulse();
}

start().catch((error) => showLost(error.message));
