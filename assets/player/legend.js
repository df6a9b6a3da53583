// The runs by name, with each one's line, outcome and rank. Event: "focus-run", with an order or null.
import { byId, element, emit } from "./dom.js";
import { number } from "./format.js";
import { memo } from "./memo.js";
import { paint } from "./painter.js";
import { hidesAnswers, runs, state } from "./store.js";
import { letterOf, markStyles } from "./theme.js";
import { framesOf } from "./track.js";

export const SWATCH = [48, 20]; // pixels
const SHARPNESS = 3;
const legend = byId("legend");

let pointed = null;

export const labelOf = (run) =>
  run.label
    .filter(
      ([text, isAlwaysShown], i) =>
        text &&
        (isAlwaysShown || runs().some((each) => !each.is_guest && each.label[i][0] !== text)),
    )
    .map(([text]) => text)
    .join(", ");

/** A piece of the run's line with its mark on it, drawn as in the figures. */
export function paintSwatch(context, order, [x, y]) {
  const { path, now } = markStyles().runs[order];
  const [width, height] = SWATCH;
  const at = (along) => [x + along, y + height / 2];
  const traces = [
    { ...path, points: [at(0), at(width - height / 2)] },
    { ...now, points: [at(width - height / 2)] },
  ];
  paint(context, traces, { toPixel: (point) => point, zoom: 1 });
}

/** Kept for each list of runs until the theme changes, as a new canvas is slow to show. */
const swatchesOf = memo(() => []);

function swatch(order) {
  const [width, height] = SWATCH.map((length) => length * SHARPNESS);
  const canvas = element("canvas", { className: "swatch", width, height });
  const context = canvas.getContext("2d");
  context.scale(SHARPNESS, SHARPNESS);
  paintSwatch(context, order, [0, 0]);
  const letter = element("span", { className: "unseen" }, letterOf(order) ?? "");
  return element("span", {}, canvas, letter);
}

export const runName = (run, order, list) => [
  (swatchesOf(list, markStyles())[order] ??= swatch(order)),
  ` ${labelOf(run).replaceAll(" = ", "\u00a0=\u00a0")}`,
];

const hasArrived = (run) => run.status === "converged" && run.needed !== null;

export function outcomeOf(run) {
  if (!hasArrived(run)) return run.status;
  return `${run.kind === "local-minimum" ? "local minimum" : "converged"} at ${number(run.needed)}`;
}

/** The word for the best of the runs, and which they are. Where all tie, none is. */
function winners() {
  const arrived = runs().filter((run) => hasArrived(run) && run.kind !== "local-minimum");
  const [word, entrants, score] = arrived.length
    ? ["fastest", arrived, (run) => run.needed]
    : [
        `lowest ${state.says.cost}`,
        runs().filter((run) => run.status !== "diverged"),
        (run) => framesOf(run).cost.at(-1),
      ];
  const best = entrants.filter((run) => score(run) === Math.min(...entrants.map(score)));
  return { word, best: best.length < runs().length ? best : [] };
}

export function drawLegend() {
  legend.hidden = runs().length === 1;
  if (legend.hidden) return pointAt(null);
  const { word, best } = winners();
  while (legend.children.length > runs().length) legend.lastChild.remove();
  if (pointed >= runs().length) pointAt(null);
  // The entries stay and their contents change, so that focus and the pointer keep their place.
  for (const [order, run] of runs().entries()) {
    const entry = legend.children[order] ?? legend.appendChild(element("li", { tabIndex: 0 }));
    entry.dataset.run = order;
    const parts = runName(run, order, legend);
    if (!hidesAnswers()) parts.push(" ", element("i", {}, outcomeOf(run)));
    if (!hidesAnswers() && best.includes(run)) parts.push(" ", element("b", {}, word));
    const text = parts.map((part) => part.textContent ?? part).join("");
    if (entry.firstChild !== parts[0] || entry.textContent !== text)
      entry.replaceChildren(...parts);
  }
}

function pointAt(order) {
  if (order === pointed) return;
  pointed = order;
  for (const [i, entry] of [...legend.children].entries())
    entry.classList.toggle("behind", order !== null && i !== order);
  emit("focus-run", order);
}

function follow({ target }) {
  const order = target.closest?.("[data-run]")?.dataset.run;
  pointAt(order ? Number(order) : null);
}

document.addEventListener("pointerover", follow);
document.addEventListener("focusin", follow);
document.documentElement.addEventListener("mouseleave", () => pointAt(null));
