// The α slider. The runs at its stops are already here, so it waits for nothing. Event: "slide".
import { byId, emit, setText } from "./dom.js";
import { currentSweep, hidesAnswers, showScene, state } from "./store.js";
import { locate } from "./track.js";

const slider = byId("alpha-slider");
const MARKS = ["zigzag", "fastest", "limit"];
const STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1, PageUp: 5, PageDown: -5 };

const stops = () =>
  state.isLive ? state.parts.slider.stops : state.sweep.runs.map((run) => run.alpha);

/** Counted in stops, and in between them by logarithm. */
function positionOf(alpha) {
  const { index, part } = locate(stops().map(Math.log), Math.log(alpha));
  return index + part;
}

export function slideTo(alpha) {
  if (alpha === undefined || alpha === state.values.alpha) return;
  const run = currentSweep()?.runs.find((each) => each.alpha === alpha);
  state.values.alpha = alpha;
  emit("slide", { alpha, isShown: Boolean(run) });
  if (run) showScene({ run });
}

export const nearestStop = (alpha) => stops()[Math.round(positionOf(alpha))];

slider.oninput = () => state.run && slideTo(stops()[slider.value]);
slider.onkeydown = (event) => {
  const steps = STEPS[event.key];
  if (!steps || !state.run) return;
  event.preventDefault();
  // A typed α lies between stops, and the first press goes to the next one.
  const alpha = Number(state.values.alpha);
  const beyond = stops().filter((stop) => Math.sign(stop - alpha) === Math.sign(steps));
  if (steps < 0) beyond.reverse();
  slideTo(beyond[Math.min(Math.abs(steps), beyond.length) - 1]);
};

export function drawSlider() {
  const last = Math.max(stops().length - 1, 1);
  if (Number(slider.max) !== last) slider.max = last;
  slider.value = Math.round(positionOf(state.values.alpha));
  slider.setAttribute("aria-valuetext", `${state.says.rate} = ${state.values.alpha}`);
  setText(byId("alpha-value"), state.values.alpha);
  // Where no theory gives them, they are found among the runs at the stops.
  const marks = currentSweep()?.marks ?? state.parts.slider.marks;
  for (const name of MARKS) {
    const alpha = !hidesAnswers() && marks[name];
    byId(`mark-${name}`).hidden = !alpha;
    byId(`mark-${name}`).dataset.term = state.parts.slider.is_measured ? `${name}-tried` : name;
    slider.parentNode.style.setProperty(`--${name}`, alpha ? positionOf(alpha) / last : 2);
  }
}
