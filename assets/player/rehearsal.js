// While the page is idle, it works out the pictures of runs that may be shown next.
// A move of the slider then has only the painting left to do.
import { debounce, on } from "./dom.js";
import { playhead } from "./playhead.js";
import { currentSweep, state } from "./store.js";

const REST = 100; // milliseconds without a frame

let waiting = []; // pairs of a panel and a run

function work(deadline) {
  const shown = state.run;
  try {
    while (waiting.length && deadline.timeRemaining()) {
      const [panel, run] = waiting.shift();
      state.run = run; // a picture is always of the current run
      panel.pictureAtEnd();
    }
  } finally {
    state.run = shown;
  }
  if (waiting.length) requestIdleCallback(work);
}

export function addRehearsal(panels) {
  // Without it, as in Safari, each picture is worked out when it is first shown.
  if (!window.requestIdleCallback) return;
  function rehearse(runs) {
    if (!waiting.length) requestIdleCallback(work);
    const shown = Object.values(panels).filter(({ isDrawn }) => isDrawn);
    waiting = runs.flatMap((run) => shown.map((panel) => [panel, run]));
  }
  const remoteness = ({ alpha }) => Math.abs(Math.log(alpha / state.run.alpha));
  const nearestFirst = (runs = []) => runs.toSorted((a, b) => remoteness(a) - remoteness(b));
  const rehearseSweep = () => playhead.isPlaying || rehearse(nearestFirst(currentSweep()?.runs));
  on("scene local theme redraw playhead", () => (waiting = []));
  on("frame", debounce(rehearseSweep, REST));
  on("foreseen", (run) => rehearse([run]));
}
