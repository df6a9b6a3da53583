// The one playhead of all figures and runs. Events: "playhead" as it moves, "rest" when it stops.
import { emit, on } from "./dom.js";
import { hidesAnswers, runs, setLocal, state } from "./store.js";
import { framesOf, locate, valueAt } from "./track.js";

const SECONDS = 7;
const SECONDS_PER_STEP = 0.8; // so that a run of a few steps is not drawn out
const FRAMES_TO_SPARE = 20;

export const playhead = {
  at: Infinity, // in iterations; between two of them only while playing
  isPlaying: false,
};

let timeline = { iterations: [0], times: [1] };
let previousTick = null;

/** The iterations that every run can show (it has that frame, or it has ended), and their times. */
function timelineOf(shown) {
  const longest = shown.reduce((a, b) => (b.iteration.at(-1) > a.iteration.at(-1) ? b : a));
  const reached = shown.map(() => 0); // each run's frame at or before the iteration in hand
  const [iterations, times] = [[], []];
  for (let frame = 0; frame < longest.iteration.length; frame++) {
    const k = longest.iteration[frame];
    let isShared = true;
    let time = times.length * 1e-6; // the slight slope keeps the times strictly rising
    for (let run = 0; run < shown.length; run++) {
      const { iteration, pace } = shown[run];
      while (iteration[reached[run] + 1] <= k) reached[run]++;
      isShared &&= iteration[reached[run]] === k || reached[run] === iteration.length - 1;
      time += pace[reached[run]];
    }
    if (!isShared) continue;
    iterations.push(k);
    times.push(time);
  }
  const total = times.at(-1);
  return { iterations, times: times.map((time) => time / total) };
}

on("scene", () => (timeline = timelineOf(runs().map(framesOf))));

export const lastIteration = () => timeline.iterations.at(-1);
export const isAtEnd = () => playhead.at >= lastIteration();
export const timeNow = () => valueAt(timeline.times, locate(timeline.iterations, playhead.at));
export const iterationAt = (time) =>
  time >= 1 ? Infinity : valueAt(timeline.iterations, locate(timeline.times, time));

/** What is on show: always a real iteration, at or before the playhead, and one for all runs. */
export const shownIteration = (at = playhead.at) =>
  timeline.iterations[locate(timeline.iterations, at).index];

export const frameOf = (run, at = playhead.at) =>
  locate(framesOf(run).iteration, shownIteration(at)).index;

/** Where a run's marks are. A `cursor` is { at, glides }: gliding, they move on between frames. */
export const placeOf = (run, { at, glides }) =>
  glides || at === Infinity
    ? locate(framesOf(run).iteration, at)
    : { index: frameOf(run, at), part: 0 };

/** Long runs arrive thinned. Says whether frames are missing "here" or "near" the playhead. */
export function missingFrames() {
  const { iterations } = timeline;
  const { index } = locate(iterations, playhead.at);
  if (iterations[index] !== Math.min(playhead.at, lastIteration())) return "here";
  const near = iterations.slice(Math.max(index - FRAMES_TO_SPARE, 0), index + FRAMES_TO_SPARE + 1);
  return near.at(-1) - near[0] >= near.length ? "near" : null;
}

/** Pauses at this iteration. If it is not among the frames, a server will send it. */
export function goTo(iteration) {
  const isEnd = iteration >= lastIteration();
  Object.assign(playhead, { at: isEnd ? Infinity : Math.max(iteration, 0), isPlaying: false });
  setLocal("step", isEnd ? "end" : String(playhead.at));
  emit("playhead");
  emit("rest");
}

export function scrubTo(time) {
  const { index, part } = locate(timeline.times, time);
  goTo(timeline.iterations[index + Math.round(part)]);
}

export function stepBy(steps) {
  const { iterations } = timeline;
  const from = Math.min(Math.floor(playhead.at), lastIteration());
  if (state.isLive) return goTo(from + steps);
  const index = locate(iterations, from).index + steps;
  goTo(iterations[Math.max(index, 0)] ?? Infinity);
}

export function play(from = isAtEnd() ? 0 : playhead.at) {
  Object.assign(playhead, { at: from, isPlaying: true });
  previousTick = null;
  setLocal("step", "");
  emit("playhead");
}

export function togglePlay() {
  if (playhead.isPlaying) goTo(shownIteration());
  else play();
}

/** Called once a frame while playing. */
export function advance(now) {
  const seconds =
    Math.min(SECONDS, SECONDS_PER_STEP * lastIteration()) / Number(state.values.speed);
  // After a stall, carry on from where it was rather than jump.
  const elapsed = Math.min(now - (previousTick ?? now), 100) / 1000;
  previousTick = now;
  playhead.at = seconds ? iterationAt(timeNow() + elapsed / seconds) : Infinity;
  if (isAtEnd()) {
    Object.assign(playhead, { at: Infinity, isPlaying: false });
    emit("rest");
  }
}

/** Starts as the `step` setting says: paused there, or else playing once. */
export function openAtStep() {
  const step = state.values.step || (hidesAnswers() ? "0" : "");
  if (!step && !matchMedia("(prefers-reduced-motion: reduce)").matches) return play(0);
  Object.assign(playhead, {
    at: step && step !== "end" ? Number(step) : Infinity,
    isPlaying: false,
  });
  emit("playhead");
}
