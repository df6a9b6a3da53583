// All that the canvas draws over a figure, from what the figure and the runs declare.
import { clamped, clipPath, isInside, joined } from "./clipping.js";
import { filmMarks } from "./film.js";
import { spotsAlong, widthOf } from "./labels.js";
import { memo } from "./memo.js";
import { arrowhead, pointsOf } from "./painter.js";
import { inFocus, pathMarks } from "./paths.js";
import { placeOf } from "./playhead.js";
import { routesIn } from "./routes.js";
import { wordsAt } from "./readout.js";
import { hidesAnswers, isOn, runs, state } from "./store.js";
import { colour, letterOf, markStyles } from "./theme.js";
import { columnOf, framesOf, valueAt } from "./track.js";

const ARCS = "Arcs only keep the steps apart";
const CREDIT_BELOW = 48; // pixels under the axis

/** Whether a trace is on show. Its `meta` may tie it to a switch, to one α, or to the answers. */
export const isShown = ({ meta: { answer, alpha, switches = {} } = {} }) =>
  !(answer && hidesAnswers()) &&
  (!alpha || alpha === state.run.alpha) &&
  Object.entries(switches).every(([name, wanted]) => isOn(name) === wanted);

const visible = (points, mode, { bounds }) =>
  mode === "markers"
    ? points.filter((point) => isInside(point, bounds))
    : joined(clipPath(points, bounds));

/** A label beside a marker or a line. A contour's value stands on its line. */
function labelFor({ mode, fillcolor, pixels }, text, color, more) {
  if (fillcolor) {
    const slant = ([, , angle]) => Math.round(Math.abs(angle) / 0.6); // level words read best
    const spots = spotsAlong(pixels, 16).sort((a, b) => slant(a) - slant(b));
    return { label: { text, color, spots, halo: fillcolor, weight: 400, isMinor: true } };
  }
  const isLine = mode === "lines";
  const spots = isLine ? spotsAlong(pixels, 20) : pixels;
  return { label: { text, color, spots, gap: isLine ? 5 : 11, isNeeded: true, ...more } };
}

/** Of two lines close together, each has its name on its own side. */
function keptBeside({ label }, [x, isAbove], { toPixel, area }) {
  const gap = ([across]) => Math.abs(across - toPixel([x, 0])[0]);
  const spots = label.spots.filter((spot) => gap(spot) < 0.25 * area[2]);
  return { label: { ...label, spots, way: isAbove ? -1 : 1 } };
}

/** In 3D, Plotly draws only the surface. */
const inDepth = (trace, space) =>
  pointsOf(trace).map((point) => ({
    ...trace,
    pixels: [space.toPixel(point)],
    opacity: space.isBehind(space.toUnit(point)) ? 0.4 : 1,
  }));

/** The still traces: as things for labels to avoid, and for the labels that they carry. */
const stillMarks = memo((space, data) =>
  data
    .filter(({ type }) => type !== "surface")
    .flatMap((trace) => {
      const { label, ink = "ink", isSoft, beside } = trace.meta ?? {};
      if (trace.fillcolor && !label) return [];
      const pixels = visible(pointsOf(trace), trace.mode, space).map(
        (at) => at && space.toPixel(at),
      );
      const mark = { ...trace, pixels, isSoft, isStill: true };
      const own = trace.fillcolor
        ? []
        : space.isBehind
          ? inDepth(trace, space)
          : [{ ...mark, mode: "" }];
      const inFront = own.filter(({ opacity }) => opacity === 1).flatMap((each) => each.pixels);
      if (space.isBehind && inFront.length) mark.pixels = inFront;
      if (!label) return own;
      const name = labelFor(mark, label, colour(ink));
      return [...own, beside ? keptBeside(name, beside, space) : name];
    }),
);

/** Arrows down the slope. Their length tells the steep places from the flat ones. */
const fieldMarks = memo((space, field) => {
  const [shafts, heads] = [[], []];
  for (const [x, y, dx, dy, strength] of field.filter((arrow) => isInside(arrow, space.bounds))) {
    const [from, to] = [
      [x, y],
      [x + dx, y + dy],
    ].map(space.toPixel);
    const way = [to[0] - from[0], to[1] - from[1]];
    const half = ((4 + 7 * strength) * space.zoom) / Math.hypot(...way);
    const end = (side) => from.map((middle, axis) => middle + side * half * way[axis]);
    shafts.push(end(-1), end(0.5), null);
    heads.push(...arrowhead(end(1), way, 5.5 * space.zoom));
  }
  const { field: style } = markStyles();
  const head = { ...style, fillcolor: style.line.color, line: { width: 0 } };
  return [
    { ...style, pixels: shafts },
    { ...head, pixels: heads },
  ].map((mark) => ({ ...mark, isSoft: true, isStill: true }));
});

/** With one parameter: the line that touches the curve where the run is. */
function tangentMarks({ tangent, paths }, space, cursor) {
  if (!tangent) return [];
  const { index } = placeOf(state.run, cursor);
  const [x, y, slope] = [...paths[0].columns, "slope"].map(
    (name) => columnOf(state.run, name)[index],
  );
  if (!isInside([x, y], space.bounds)) return [];
  const [[left, right], [low, high]] = space.bounds;
  const reach = 0.3 / Math.hypot(1.6 / (right - left), slope / (high - low));
  const ends = [-reach, reach].map((step) => [x + step, y + step * slope]);
  const mark = { ...markStyles().tangent, points: visible(ends, "lines", space) };
  const spots = mark.points.map(space.toPixel);
  const text = wordsAt(tangent, state.run, index);
  return [
    mark,
    { label: { text, color: mark.line.color, spots, gap: 6, from: Infinity, isNeeded: true } },
  ];
}

/** What a run points out in this figure. A note's numbers may be names of the run's columns. */
function noteMarks(figure, space, cursor) {
  const needs = runs().map((run) => (run.status === "converged" ? run.needed : Infinity));
  const leader = state.focus ?? needs.indexOf(Math.min(...needs)); // its notes get the first pick
  return runs().flatMap((run, order) => {
    const place = placeOf(run, cursor);
    const frames = framesOf(run);
    const isDue = (note) =>
      note.figure === figure.subject &&
      frames.iteration[place.index] >= note.from &&
      !(note.answer && hidesAnswers());
    const marks = run.notes.filter(isDue).flatMap((note) => {
      const valueOf = (each, axis) =>
        Math.max(frames[each] ? valueAt(frames[each], place) : each, space.floors[axis]);
      let points = note.points.map((point) => point.map(valueOf));
      // A prediction off the chart is marked at the edge, as a run is.
      const isOff = note.style === "prediction" && !isInside(points[0], space.bounds);
      if (isOff) points = [clamped(points[0], space.bounds)];
      const style = markStyles().runs[order][isOff ? "exit" : note.style];
      const pixels = visible(points, style.mode, space).map((at) => at && space.toPixel(at));
      const text = `${letterOf(order) ?? ""} ${wordsAt(note.text, run, place.index)}`.trim();
      const mark = { ...style, pixels };
      return [
        mark,
        labelFor(mark, text, colour(`run-${order}`), {
          from: Infinity,
          isNeeded: (order === leader && needs.length > 1) || note.figure !== "cost",
        }),
      ];
    });
    return inFocus(marks, order);
  });
}

/** The figure's own remarks, in whichever corners are free. */
function remarks(figure, space) {
  const {
    area: [left, top, width, height],
    zoom,
  } = space;
  const row = (y) => [left + width, left].map((x) => [x, y]);
  const [upper, lower] = [
    [top, 1],
    [top + height, -1],
  ].map(([edge, inward]) => [11, 27, 43].flatMap((gap) => row(edge + inward * gap * zoom)));
  const spots = [...upper.slice(0, 2), ...lower, ...upper.slice(2)];
  const style = { color: colour("muted"), gap: 6, weight: 400, isNeeded: true, staysClose: true };
  const remark = ({ text, from }) => ({ label: { ...style, text, spots, from } });
  const own = (figure.remarks ?? []).filter(isShown);
  const firstArc = Math.min(...(routesIn(space, figure)[0] ?? []).map((route) => route.firstArc));
  // Before an arc has been drawn, this would give a zig-zag away.
  if (firstArc < Infinity) own.push({ text: ARCS, from: hidesAnswers() ? firstArc : 0 });
  return own.map(remark);
}

/** In the margin that the figure keeps for it, so that every picture of the data carries it. */
function credit({ credit: text }, { area: [left, top, width, height], zoom }) {
  if (!text) return [];
  const length = widthOf(text, 10 * zoom) / 10;
  const size = Math.min(isOn("present") ? 12 : 10, (left + width) / length);
  const pixel = [left + width - (size * length) / 2 + 4, top + height + CREDIT_BELOW * zoom];
  return [
    { mode: "text", text: [text], textfont: { color: colour("muted"), size }, pixels: [pixel] },
  ];
}

/** `data` is the figure's traces that are on show, in today's colours. */
export const figureMarks = (figure, data, space, cursor) => [
  ...(figure.field && isOn("field") ? fieldMarks(space, figure.field) : []),
  ...stillMarks(space, data),
  ...tangentMarks(figure, space, cursor),
  ...filmMarks(figure, space, cursor),
  ...noteMarks(figure, space, cursor),
  ...pathMarks(figure, space, cursor),
  ...remarks(figure, space),
  ...credit(figure, space),
];
