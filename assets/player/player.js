// Draws everything in one animation frame, and only when something has changed. Event: "frame".
import { all, debounce, delegate, emit, on, setValue } from "./dom.js";
import { addGestures } from "./gestures.js";
import {} from "./host.js";
import {} from "./keys.js";
import { drawLegend } from "./legend.js";
import { Panel } from "./panel.js";
import { advance, goTo, play, playhead } from "./playhead.js";
import { addRehearsal } from "./rehearsal.js";
import { drawSlider } from "./slider.js";
import { isOn, LOCAL, setLocal, state } from "./store.js";
import { SurfacePanel } from "./surface.js";
import {} from "./terms.js";
import { drawTransport } from "./transport.js";
import { describe, drawVerdict } from "./verdict.js";
import {} from "./words.js";

export const panels = Object.fromEntries(
  all(".figures > .figure").map(({ id }) => [
    id,
    id === "surface" ? new SurfacePanel() : new Panel(id),
  ]),
);
addGestures(panels);
addRehearsal(panels);

let isScheduled = false;
let isSceneNew = false;
let sweep = null;
let automatic = null;
let isInView = true;

function draw(now) {
  isScheduled = false;
  if (!state.run) return;
  const isMoving = () => playhead.isPlaying && isInView;
  if (isMoving()) advance(now);
  // The canvases come first, as painting text on one makes the browser restyle a changed page.
  const cursor = { at: playhead.at, glides: playhead.isPlaying };
  for (const panel of Object.values(panels)) panel.draw(cursor);
  // Remedies and the slider's marks may come with its runs, after the scene.
  if (isSceneNew || sweep !== state.sweep) {
    sweep = state.sweep;
    isSceneNew = false;
    drawSlider();
    drawVerdict();
    drawLegend();
  }
  if (automatic !== state.automatic) {
    automatic = state.automatic;
    all(".chip input").forEach(showSetting);
  }
  drawTransport();
  emit("frame", cursor);
  if (isMoving()) schedule();
}

function schedule() {
  if (isScheduled) return;
  isScheduled = true;
  requestAnimationFrame(draw);
}

on("scene slide theme conceal reveal", () => (isSceneNew = true));
on("scene slide playhead local theme redraw", schedule);

on(
  "scene rest playhead local",
  debounce(() => describe(panels), 300),
);
on("conceal", () => goTo(0));
on("reveal", () => play());

// An embed that is scrolled out of view waits, and plays when it is reached.
new IntersectionObserver((entries) => {
  isInView = entries.at(-1).isIntersecting;
  schedule();
}).observe(document.querySelector("main"));

/** A switch that stands for a word, and not for 1, has that word in `data-on`. */
export function textOf({ type, value, checked, dataset }) {
  if (type !== "checkbox") return value;
  return checked ? (dataset.on ?? "1") : dataset.on ? "" : "0";
}

export function showSetting(control) {
  const { setting } = control.dataset;
  const text = state.values[setting];
  if (control.type === "checkbox") control.checked = text ? text !== "0" : isOn(setting);
  else setValue(control, state.controls?.texts[setting] ?? text);
}

delegate("change", "[data-setting]", (control) => {
  if (LOCAL.includes(control.dataset.setting)) setLocal(control.dataset.setting, textOf(control));
});
on("local", (name) => all(`[data-setting=${name}]`).forEach(showSetting));
