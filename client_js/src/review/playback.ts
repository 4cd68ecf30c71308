import { useEffect, useRef, useState } from "preact/hooks";
import { type Moment, momentAt, type Replay, START } from "./replay.ts";

/** A hidden tab gets no frames. On its return the replay carries on, and does not leap. */
const LONGEST_FRAME_MS = 250;

export interface Playback {
  at: Moment;
  playing: boolean;
  ended: boolean;
  /** Go there and pause. Null, for a step past either end, only pauses. */
  seek(to: Moment | null): void;
  toggle(): void;
}

export function usePlayback(
  replay: Replay,
  speed: number,
  autoplay = false,
  from = START,
): Playback {
  const [at, setAt] = useState(from);
  const [wanted, setWanted] = useState(autoplay);
  const ended = at.ms >= replay.spanMs && at.step === replay.times.length;
  const playing = wanted && !ended;
  // Effects are cleaned up a frame late, and that frame must not move a paused playhead.
  const running = useRef(playing);
  running.current = playing;

  useEffect(() => {
    if (!playing) return;
    let last: number | null = null;
    let frame = requestAnimationFrame(function tick(now) {
      const passed = Math.min(now - (last ?? now), LONGEST_FRAME_MS) * speed;
      last = now;
      if (running.current && passed) setAt(({ ms }) => momentAt(replay, ms + passed));
      frame = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(frame);
  }, [playing, replay, speed]);

  return {
    at,
    playing,
    ended,
    seek(to) {
      setWanted(false);
      if (to) setAt(to);
    },
    toggle() {
      if (ended) setAt(START);
      setWanted(!playing);
    },
  };
}
