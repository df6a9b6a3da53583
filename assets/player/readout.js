// The numbers and words of the current run at one iteration.
import { filled, number } from "./format.js";
import { frameOf, lastIteration, shownIteration } from "./playhead.js";
import { hidesAnswers, state } from "./store.js";
import { framesOf } from "./track.js";

/** One of the scene's templates, filled in from a frame of a run. */
export const wordsAt = (template, run, index) =>
  filled(template, (name) => framesOf(run)[name][index]);

export function readoutAt(at) {
  const { run, readout } = state;
  const frames = framesOf(run);
  const index = frameOf(run, at);
  const numbers = { alpha: run.alpha };
  for (const name of ["iteration", "theta0", "theta1", "cost"])
    numbers[name] = frames[name]?.[index] ?? "";
  const now = shownIteration(at);
  const ended = now > numbers.iteration ? ` (this run ended at ${number(numbers.iteration)})` : "";
  const isCut = lastIteration() < state.values.iterations && now === lastIteration();
  const remark = ended || (isCut ? " (stopped)" : "");
  const outOf = hidesAnswers() ? "" : ` of ${number(lastIteration())}${remark}`;
  const words = { iteration: `Iteration ${number(now)}${outOf}` };
  for (const name of ["line", "cost", "scaled"]) words[name] = wordsAt(readout[name], run, index);
  return { numbers, words };
}

/** h at each x of the `predict` setting, or null where this run came without them. */
export function predictionsAt(at) {
  const frames = framesOf(state.run);
  const columns = state.readout.predictions.map((name) => frames[name]);
  return columns.every(Boolean) ? columns.map((column) => column[frameOf(state.run, at)]) : null;
}
