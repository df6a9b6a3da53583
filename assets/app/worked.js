// The worked step, its arrow on the contours, and "check my step".
import { isInside } from "../player/clipping.js";
import { all, byId, delegate, element, on, setText } from "../player/dom.js";
import { panels } from "../player/player.js";
import { frameOf } from "../player/playhead.js";
import { state } from "../player/store.js";
import { markStyles } from "../player/theme.js";
import { columnOf, framesOf } from "../player/track.js";
import { setHtml } from "./drawer.js";
import { ask } from "./session.js";

const ARROW = 56; // pixels
const HEAD = 9;

const isCurrent = (at) =>
  state.worked?.alpha === Number(state.run.alpha) &&
  state.worked.iteration === framesOf(state.run).iteration[frameOf(state.run, at)];

const typed = () => all("#check input").map((box) => box.value);
let judged = null; // the reply whose response is on show

function respond(worked) {
  judged = worked;
  setText(byId("checked"), worked?.response ?? "");
  byId("checked").classList.toggle("right", Boolean(worked?.is_right));
  byId("check-switch").hidden = !worked?.switch;
}

function showBoxes(boxes) {
  const holder = byId("check-boxes");
  if (holder.dataset.boxes === String(boxes)) return;
  holder.dataset.boxes = boxes;
  const field = ([index, name]) => {
    const id = `check-theta${index}`;
    const label = element("label", { htmlFor: id }, `Next ${name}`);
    const box = element("input", { id, type: "text", autocomplete: "off" });
    return element("div", { className: "field" }, label, box);
  };
  holder.replaceChildren(...boxes.map(field));
}

on("answer", ({ extras }) => {
  if (!state.worked) return;
  const isNew = setHtml(byId("worked"), state.worked.html);
  showBoxes(state.worked.boxes);
  // A slow reply may be about numbers that have been edited since.
  if (String(extras?.check) === String(typed())) respond(state.worked);
  else if (isNew) respond(null);
});
on("frame", ({ at }) => byId("worked").classList.toggle("stale", !isCurrent(at)));

const check = (change = null) => ask(change, { extras: { check: typed() } });
byId("check-step").onclick = () => check();
delegate("keydown", "#check input", (_, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault(); // a form with one box would be submitted
  check();
});
delegate("input", "#check input", () => respond(null));
byId("check-switch").onclick = () => {
  // Another cost leads to another θ at every iteration but the first, so it is a new question.
  const { switch: change, iteration } = judged;
  byId("check-step").focus();
  return iteration ? ask(change) : check(change);
};

// The arrow shows the gradient's direction. Its length would seldom fit the figure.
panels.contour?.overlays.push(({ bounds, toPixel, toPoint, zoom }, { at }) => {
  if (state.values.tool !== "step" || !isCurrent(at) || !state.worked.gradient) return [];
  const [u, v] = panels.contour.figure.paths[0].columns.map((each) => columnOf(state.run, each));
  const index = frameOf(state.run, at);
  const from = [u[index], v[index]];
  const { gradient } = state.worked;
  const reach = Math.max(
    ...gradient.map((each, axis) => Math.abs(each) / (bounds[axis][1] - bounds[axis][0])),
  );
  if (!reach || !isInside(from, bounds)) return [];
  const [tail, ahead] = [
    toPixel(from),
    toPixel(from.map((each, axis) => each + gradient[axis] / reach)),
  ];
  const angle = Math.atan2(ahead[1] - tail[1], ahead[0] - tail[0]);
  const towards = ([x, y], turn, length) => [
    x + length * zoom * Math.cos(angle + turn),
    y + length * zoom * Math.sin(angle + turn),
  ];
  const tip = towards(tail, 0, ARROW);
  const pixels = [tail, tip, towards(tip, 2.7, HEAD), tip, towards(tip, -2.7, HEAD)];
  return [{ ...markStyles().arrow, points: pixels.map(toPoint) }];
});
