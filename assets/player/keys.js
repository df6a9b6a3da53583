// The keys of playback, and when a control has the better claim to them.
import { byId } from "./dom.js";
import { goTo, stepBy, togglePlay } from "./playhead.js";
import { setLocal, state } from "./store.js";

const TYPED_IN = "textarea, input[type=text]";

/** To the next faster or slower one in the menu. A link may give a speed that is not there. */
function changeSpeed(way) {
  const speeds = [...byId("set-speed").options].map((option) => option.value);
  const beyond = speeds.filter((speed) => Math.sign(speed - state.values.speed) === way);
  setLocal("speed", beyond.at(way < 0 ? -1 : 0) ?? state.values.speed);
}

const KEYS = {
  " ": togglePlay,
  ArrowLeft: (event) => (event.shiftKey ? changeSpeed(-1) : stepBy(-1)),
  ArrowRight: (event) => (event.shiftKey ? changeSpeed(1) : stepBy(1)),
  Home: () => goTo(0),
  End: () => goTo(Infinity),
};
// What a lecturer's clicker sends. They are taken from any control, as a clicker has no other keys.
const CLICKER = { PageUp: () => stepBy(-1), PageDown: () => stepBy(1) };

// A control that was clicked, or a box whose text was entered, has done its job.
let finished = null;
let isPointing = false;

/** A short box holds one number, with no use for a space. */
const isUseless = (box, key) =>
  key === " " ? !box.closest(".wide") : key === "End" && box.selectionStart === box.value.length;

function keepsKey(target, key) {
  if (target.matches(TYPED_IN)) return target !== finished || !isUseless(target, key);
  if (key.startsWith("Arrow"))
    return target.matches(
      "select, [type=radio], [type=range]:not(#scrubber), [tabindex]:not(.view, .term, li, h2)",
    );
  if (target === finished) return false;
  if (key === " ") return target.matches("button, summary, a, select, input:not([type=range])");
  return target.matches("select, [type=range]:not(#scrubber)");
}

document.addEventListener(
  "pointerdown",
  () => {
    isPointing = true;
    finished = document.activeElement.matches(TYPED_IN) ? null : document.activeElement;
  },
  true,
);
document.addEventListener("focusin", ({ target }) => {
  finished = isPointing && !target.matches(TYPED_IN) ? target : null;
});

let taken = null;

function act(event, action) {
  if (!state.run || !action || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target.closest("dialog")) return;
  event.preventDefault();
  event.stopPropagation();
  taken = event.key;
  action(event);
}

document.addEventListener(
  "keydown",
  (event) => {
    isPointing = false;
    if (document.documentElement.matches(".present, .filling")) act(event, CLICKER[event.key]);
  },
  true,
);
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!event.defaultPrevented && !keepsKey(target, key)) act(event, KEYS[key]);
  if (target.matches("input[type=text][data-setting]") && !event.defaultPrevented)
    finished = key === "Enter" ? target : null;
});
// Some browsers press a button when Space comes up, whatever became of its going down.
document.addEventListener("keyup", (event) => {
  if (event.key === taken) event.preventDefault();
  taken = null;
});
