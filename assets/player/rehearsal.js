// While the page is idle, it works out the pictures of runs that may be shown next.
// A move of the slider then has little more than the painting left to do.
import { debounce, on } from "./dom.js";
import { currentSweep, state } from "./store.js";

const REST = 100; // milliseconds without a change
const LONG_IDLE = 40; // milliseconds; a browser offers up to 50 at a time

let waiting = []; // pairs of a panel and a run
let needed = 0; // about the longest that a picture has lately taken; less would delay a frame
let isBehind = true; // whether the panels have yet to draw the last change

function work(deadline) {
  const shown = state.run;
  try {
    while (waiting.length && deadline.timeRemaining() > Math.min(needed, LONG_IDLE)) {
      const [panel, run] = waiting.shift();
      const start = performance.now();
      state.run = run; // a picture is always of the current run
      panel.pictureAtEnd();
      needed = Math.max(performance.now() - start, 0.9 * needed);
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
    if (isBehind) return;
    if (!waiting.length) requestIdleCallback(work);
    const shown = Object.values(panels).filter(({ isDrawn }) => isDrawn);
    waiting.unshift(...runs.flatMap((run) => shown.map((panel) => [panel, run])));
  }
  const remoteness = ({ alpha }) => Math.abs(Math.log(alpha / state.run.alpha));
  const nearestFirst = (runs = []) => [...runs].sort((a, b) => remoteness(a) - remoteness(b));
  const rehearseSweep = debounce(() => rehearse(nearestFirst(currentSweep()?.runs)), REST);
  on("scene local theme redraw", () => {
    waiting = [];
    isBehind = true;
  });
  on("frame", () => {
    if (isBehind) rehearseSweep();
    isBehind = false;
  });
  on("foreseen", (run) => rehearse([run]));
}
