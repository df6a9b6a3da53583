// Which ranges the figures show: the usual ones, wider ones for a diverging run, or a zoom.
import { emit, on } from "./dom.js";
import { hidesAnswers, setLocal, state } from "./store.js";

const SETTLES = 250; // milliseconds after the slider's last move

export let isSliding = false;
let wide = null; // the figures that make room for a diverging run, and the slider that they go with
let isPressed = false;
let grabbed = null; // while the contours are pressed: their wide figure, or false for the usual one
let timer;

/** A run of the slider's does not know its wide view, so the last one stays until that comes. */
function followRun() {
  const { run, parts, sweep } = state;
  state.automatic = state.suggested;
  if (run.wide === undefined) return;
  // With no server to ask, every diverging stop of the slider shares one wide view.
  const view = parts.wide.key === run.wide ? parts.wide : sweep?.wide;
  wide = run.wide && { figures: view?.figures, run, slider: parts.slider.key };
}

/** The figures hold still while α is dragged, and may change once it is at rest. */
function settle() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (isPressed) return;
    isSliding = false;
    followRun();
    emit("redraw");
  }, SETTLES);
}

function letGo() {
  grabbed = null;
  emit("redraw");
}

on("slide", () => {
  isSliding = true;
  settle();
});
on("scene", () => {
  if (state.run.kind !== "diverging" || wide?.slider !== state.parts.slider.key) wide = null;
  if (!isSliding) followRun();
});
addEventListener(
  "pointerdown",
  ({ target }) => {
    isPressed = true;
    // Axes that changed under a dragged start would throw it about.
    if (state.run && target.closest?.("#contour .view")) grabbed = wideOf("contour") ?? false;
  },
  true,
);
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(
    type,
    () => {
      isPressed = false;
      if (grabbed !== null) setTimeout(letGo);
      if (isSliding) settle();
    },
    true,
  );
}

function wideOf(name) {
  // On the few iterations that suit another run, a slower climb of J would look flat.
  if (!wide || hidesAnswers() || (name === "cost" && wide.run !== state.run)) return null;
  return wide.figures?.[name];
}

export function figureOf(name) {
  const usual = state.parts[name];
  if (!usual || usual.absent) return null;
  return ((name === "contour" ? grabbed : null) ?? wideOf(name)) || usual;
}

const zooms = () =>
  (state.values.zoom ?? "")
    .split(";")
    .filter(Boolean)
    .map((entry) => entry.split(":"));

/** The bounds of x and y that the `zoom` setting gives a figure, if any. */
export function zoomOf(name) {
  const numbers = zooms()
    .find(([figure]) => figure === name)
    ?.slice(1)
    .map(Number);
  return numbers && [numbers.slice(0, 2), numbers.slice(2)];
}

export function setZoom(name, bounds) {
  const entries = zooms().filter(([figure]) => figure !== name);
  const written = ([low, high]) => {
    const digits = 4 + Math.ceil(Math.log10(Math.max(-low, high) / (high - low)));
    return [low, high].map((end) => Number(end.toPrecision(digits)));
  };
  // Past this, floating point has too few numbers between the ends.
  const isUsable = ([low, high]) =>
    high - low > 1e-11 * Math.max(-low, high) && Math.max(-low, high) < 1e50;
  if (bounds && !bounds.every(isUsable)) return emit("redraw");
  if (bounds) entries.push([name, ...bounds.flatMap(written)]);
  setLocal("zoom", entries.map((entry) => entry.join(":").replaceAll("+", "")).join(";"));
}
