// When Plotly gets to draw. It blocks the page while it does, and a sketch stands in until then.
import { playhead } from "./playhead.js";
import { isSliding } from "./views.js";

const IDLE = 1500; // milliseconds without input; longer than the pause between two tries of α

const waiting = new Set();
let isScheduled = false;
let lastInput = performance.now();
let isPressed = false;

function noteInput(event) {
  lastInput = performance.now();
  if ("buttons" in event) isPressed = event.buttons > 0;
}
for (const type of [
  "pointerdown",
  "pointermove",
  "pointerup",
  "pointercancel",
  "keydown",
  "wheel",
  "input",
])
  addEventListener(type, noteInput, { capture: true, passive: true });

const isIdle = () => !playhead.isPlaying && !isPressed && performance.now() - lastInput > IDLE;

function next() {
  isScheduled = false;
  const ready = [...waiting].filter(
    (each) => !isPressed && !isSliding && (!each.isSlow || isIdle()),
  );
  const panel = ready.find((each) => !each.isSlow) ?? ready[0];
  waiting.delete(panel);
  if (waiting.size) schedule(panel ? 0 : IDLE / 10);
  panel?.render();
}

/** After the next paint, so that a frame is shown between any two figures. */
function schedule(delay) {
  if (isScheduled) return;
  isScheduled = true;
  requestAnimationFrame(() => setTimeout(next, delay));
}

/** Calls the panel's `render` in its turn. One that `isSlow` waits until nothing else goes on. */
export function plotSoon(panel) {
  waiting.add(panel);
  schedule(0);
}
