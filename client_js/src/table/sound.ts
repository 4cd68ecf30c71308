/** Quiet sounds, synthesised so that there is nothing to download. */

import { onGesture } from "../platform/gesture.ts";
import { prefers } from "./preferences.ts";

export type Sound = "draw" | "place" | "up" | "refuse" | "win";

const PENTATONIC = [0, 2, 4, 7, 9];
let audio: AudioContext | undefined;

function context(): AudioContext | null {
  // Browsers refuse sound, and complain, until the person has touched the page.
  if (prefers("muted") || navigator.userActivation?.hasBeenActive === false) return null;
  if (typeof AudioContext === "undefined") return null;
  if (!audio) {
    audio = new AudioContext();
    // The stock draws as a finger lands, and iOS lets sound resume only as it lifts.
    onGesture(resume);
  }
  resume();
  return audio;
}

/** After a call or a locked screen, iOS leaves the state `interrupted` and not `suspended`. */
function resume(): void {
  if (audio && audio.state !== "running" && !prefers("muted")) audio.resume().catch(() => {});
}

function fading(out: AudioContext, volume: number, start: number, seconds: number): GainNode {
  const level = new GainNode(out, { gain: 0 });
  level.gain.setValueAtTime(0, start);
  level.gain.linearRampToValueAtTime(volume, start + 0.005);
  level.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  level.connect(out.destination);
  return level;
}

function chime(out: AudioContext, frequency: number, seconds: number, delay = 0): void {
  const start = out.currentTime + delay;
  const tone = new OscillatorNode(out, { type: "triangle", frequency });
  tone.connect(fading(out, 0.06, start, seconds));
  tone.start(start);
  tone.stop(start + seconds);
}

/** A burst of filtered noise: card on cloth. */
function brush(out: AudioContext, frequency: number): void {
  const seconds = 0.08;
  const buffer = out.createBuffer(1, Math.floor(out.sampleRate * seconds), out.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(out, { buffer });
  const filter = new BiquadFilterNode(out, { type: "bandpass", frequency });
  noise.connect(filter).connect(fading(out, 0.2, out.currentTime, seconds));
  noise.start();
}

function pitch(step: number): number {
  const semitones = 12 * Math.floor(step / 5) + (PENTATONIC[step % 5] ?? 0);
  return 330 * 2 ** (semitones / 12);
}

/** The note of a card going up climbs with `score`. */
export function sound(name: Sound, score = 0): void {
  const out = context();
  if (!out) return;
  if (name === "refuse") chime(out, 140, 0.14);
  else if (name === "win") for (let i = 0; i < 8; i++) chime(out, pitch(i + 3), 0.7, i * 0.09);
  else brush(out, name === "draw" ? 2600 : 1100);
  if (name === "up") chime(out, pitch(Math.floor(score / 5)), 0.3);
}
