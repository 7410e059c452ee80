// The film's sound, as the server mixes it. It follows the player's clock.

import { fetchSound } from "./api.js";
import { byId, coalesced } from "./dom.js";

const SAMPLE_RATE = 48000;
const SLACK_S = 0.05; // Sound that strays further from the picture starts again.
const EDITING_PAUSE_MS = 300; // Mixing waits, so that the picture follows an edit first.

export class Sound {
  #context = null;
  #wanted = null; // The name of the film's sound, and of the one in the buffer.
  #loaded = null;
  #buffer = null;
  #voice = null; // While it sounds: its source, and the context's time at the film's start.
  #waiting;
  #onError;

  constructor({ onError }) {
    this.#onError = onError;
    byId("mute").onclick = () => this.toggleMute();
  }

  load({ film, art_version: artVersion, error }) {
    if (error && this.#wanted) return; // The last good film stays on show, and so does its sound.
    byId("mute").hidden = !film.sound;
    this.#wanted = film.sound && `${film.sound} ${artVersion}`;
    if (this.#wanted === this.#loaded) return;
    this.stop();
    clearTimeout(this.#waiting);
    this.#waiting = setTimeout(this.#fetch, this.#loaded ? EDITING_PAUSE_MS : 0);
  }

  toggleMute() {
    byId("mute").ariaPressed = String(!this.#isMuted);
    this.stop();
  }

  /** Be heard at this time of the film. The player calls this for as long as it plays. */
  follow(seconds) {
    if (!this.#wanted || this.#isMuted) return;
    const context = (this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE }));
    if (context.state !== "running") return void context.resume();
    if (this.#wanted !== this.#loaded) return;
    const { duration } = this.#buffer;
    const offset = (seconds + (context.outputLatency ?? 0)) % duration;
    if (this.#voice) {
      const apart = Math.abs(((context.currentTime - this.#voice.zero) % duration) - offset);
      if (Math.min(apart, duration - apart) < SLACK_S) return;
      this.stop();
    }
    const source = new AudioBufferSourceNode(context, { buffer: this.#buffer, loop: true });
    source.connect(context.destination);
    source.start(0, offset);
    this.#voice = { source, zero: context.currentTime - offset };
  }

  stop() {
    this.#voice?.source.stop();
    this.#voice = null;
  }

  get #isMuted() {
    return byId("mute").ariaPressed === "true";
  }

  #fetch = coalesced(async () => {
    const name = this.#wanted;
    if (name === this.#loaded) return;
    try {
      const decoder = new OfflineAudioContext(2, 1, SAMPLE_RATE);
      this.#buffer = name && (await decoder.decodeAudioData(await fetchSound()));
      this.#loaded = name;
    } catch (error) {
      if (name === this.#wanted) this.#onError(error);
    }
  });
}
