// The marks of the runs along their routes: path, steps, start, and where each is now.
import { between } from "./clipping.js";
import { spotsAlong } from "./labels.js";
import { memo } from "./memo.js";
import { placeOf } from "./playhead.js";
import { distance, passesNear, routesIn, splitAt } from "./routes.js";
import { stepMarks } from "./steps.js";
import { hidesAnswers, state } from "./store.js";
import { letterOf, markStyles, painted } from "./theme.js";
import { withoutRepeats } from "./thinning.js";

const BEHIND = 0.3; // opacity behind a hill
const OUT_OF_FOCUS = 0.16;
const EXIT = 9; // pixels; half of the cross where a run leaves
const BADGE = 19; // pixels from one run's letter to the next

export const faded = (mark, opacity) => ({ ...mark, opacity: (mark.opacity ?? 1) * opacity });

/** Sets back the marks of every run but the one in focus. */
export const inFocus = (marks, order) =>
  (state.focus ?? order) === order ? marks : marks.map((mark) => faded(mark, OUT_OF_FOCUS));

/** The marks of all runs in the order of painting: by depth, the deepest first, and the focus last. */
export function stacked(marksByRun, depthOf) {
  const depth = (order) => (order === state.focus ? -Infinity : depthOf(order));
  const orders = [...marksByRun.keys()].sort((a, b) => depth(b) - depth(a));
  return orders.flatMap((order) => inFocus(marksByRun[order], order));
}

function inLane(corners, [dx, dy]) {
  const pixels = withoutRepeats(corners);
  return dx || dy ? pixels.map((at) => at && [at[0] + dx, at[1] + dy, 0, at[3]]) : pixels;
}

function line(style, corners, lane) {
  const pixels = inLane(corners, lane);
  const mark = { ...style, pixels, isClear: true }; // its outline keeps labels off
  if (!pixels.some((at) => at?.[3])) return [mark];
  return [faded(mark, BEHIND), { ...mark, pixels: pixels.map((at) => (at?.[3] ? null : at)) }];
}

/** Moves a letter aside from those already placed, always first to its own side. */
function clearOf(pixel, taken, order, { area: [left, top, width, height], zoom }) {
  const isFree = ([x, y]) =>
    taken.every((other) => distance(other, [x, y]) >= BADGE * zoom) &&
    Math.min(x - left, left + width - x, y - top, top + height - y) > 2;
  const around = Array.from({ length: 24 }, (_, k) => {
    const angle = -2.4 + 1.05 * (order - 1) + (k * Math.PI) / 4;
    const radius = (1.35 + (k >> 3)) * BADGE * zoom;
    return [pixel[0] + radius * Math.cos(angle), pixel[1] + radius * Math.sin(angle)];
  });
  return [pixel, ...around].find(isFree) ?? pixel;
}

function headMarks({ head, isOut }, style, order, taken, space) {
  if (!head) return [];
  // The surface has no margin for a mark at its very top.
  if (isOut) head = [head[0], Math.max(head[1], EXIT * space.zoom), head[2], head[3]];
  const place = order ? clearOf(head, taken, order, space) : head;
  taken.push(place);
  const isAside = place !== head;
  return [
    isAside && { ...style.leader, pixels: [head, between(head.slice(0, 2), place, 0.8)] },
    isAside && { ...style.steps, pixels: [head] },
    (order || !isOut) && { ...style.now, pixels: [place] },
    isOut && {
      ...style.exit,
      pixels: [order && !isAside ? [head[0] + 15 * space.zoom, head[1]] : head],
    },
  ]
    .filter(Boolean)
    .map((mark) => (head[3] > 0.5 ? faded(mark, 0.55) : mark));
}

/** One of several lines against iteration, such as the held-out cost, with its name on it. */
function sideMarks({ path, corners, lane }, { past, head, isOut }, style, order) {
  const own = order ? { ...style.path.line, width: 1.2 } : style[path.style].line;
  // With one run, colour is free to tell its parameters apart.
  const color = (!state.parts.pins.runs.length && painted(path.color)) || own.color;
  const tip = isOut ? style.exit.marker : { size: 6 };
  const spots = order ? [] : spotsAlong(corners, 24).sort((a, b) => b[0] - a[0]);
  const name = { label: { text: path.name, color, spots, gap: 5, from: 1, staysClose: true } };
  return {
    trail: [...line({ mode: "lines", line: { ...own, color } }, past, lane), name],
    head: [{ mode: "markers", marker: { ...tip, color }, pixels: head ? [head] : [] }],
  };
}

function labelsOf(
  { run, path, pixelAt, others },
  { past, head, isOut },
  color,
  order,
  { at, glides },
) {
  const label = (text, spots, more) => ({ label: { text, color, spots, gap: 11, ...more } });
  const atRest = { from: Infinity };
  const letter = { ...atRest, gap: 6, weight: 700, staysClose: true, isMinor: true };
  const isAlone = (spot) =>
    distance(spot, head) > 5 * BADGE && !others.some((other) => passesNear(other, spot));
  if (order)
    return glides ? [] : [label(letterOf(order), spotsAlong(past, 16).filter(isAlone), letter)];
  const hasArrived = run.status === "converged" && at >= run.needed && !hidesAnswers();
  return [
    path.start && pixelAt(0) && label(path.start, [pixelAt(0)], { isNeeded: true }),
    path.now &&
      head?.[2] &&
      !glides &&
      !hasArrived &&
      label(isOut ? "off the chart" : path.now, [head], atRest),
  ].filter(Boolean);
}

function marksOf(route, order, taken, space, cursor) {
  const { path, lane } = route;
  const style = markStyles().runs[order];
  const { index, part } = placeOf(route.run, cursor);
  const split = splitAt(route, index + part);
  if (path.style) return sideMarks(route, split, style, order);
  const isCased = path.steps && state.parts.pins.runs.length;
  const trail = [
    ...(!order && !hidesAnswers() ? line(style.faint, split.future, lane) : []),
    ...(isCased ? line(style.casing, split.past, lane) : []),
    ...line(style.path, split.past, lane),
    ...labelsOf(route, split, style.path.line.color, order, cursor),
    // Only one run at a time shows its single steps.
    ...(order === (state.focus ?? 0) ? stepMarks(route, index + part, style, space) : []),
  ];
  const start = { ...style.start, pixels: [route.pixelAt(0)].filter(Boolean) };
  return { trail, head: [start, ...headMarks(split, style, order, taken, space)] };
}

/** Not painted. Labels keep off it, also where the run has yet to go. */
const outlineOf = memo(({ corners }, lane) => ({ mode: "", pixels: inLane(corners, lane) }));

export function pathMarks(figure, space, cursor) {
  const taken = [];
  const [trails, heads] = [[], []];
  for (const routes of routesIn(space, figure)) {
    const drawn = routes.map((route, order) => marksOf(route, order, taken, space, cursor));
    // A long, tangled path would bury the others, so it lies under them.
    const tangle = (order) => Math.round(routes[order].length / 150) - order / 10;
    trails.push(
      ...routes.map((route) => outlineOf(route, route.lane)),
      ...stacked(
        drawn.map(({ trail }) => trail),
        tangle,
      ),
    );
    heads.push(
      ...stacked(
        drawn.map(({ head }) => head),
        (order) => order,
      ),
    );
  }
  return [...trails, ...heads];
}
