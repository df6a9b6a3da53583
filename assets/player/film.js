// What moves in the data figure: a curve, a boundary between classes, or the points themselves.
//
// Python sends a frame's picture compressed, as weights for the rows of a basis. The figure has
// one basis for all runs, or else each run brings its own.
import { boundaryOf } from "./boundary.js";
import { clipCurve, clipPath, isInside, joined } from "./clipping.js";
import { spotsAlong } from "./labels.js";
import { memo, slotFor } from "./memo.js";
import { pointsOf } from "./painter.js";
import { faded, stacked } from "./paths.js";
import { placeOf } from "./playhead.js";
import { distance } from "./routes.js";
import { isOn, runs, state } from "./store.js";
import { letterOf, markStyles } from "./theme.js";
import { bendsOf, UNSEEN } from "./thinning.js";
import { bytesOf, framesOf, locate, rowsOf, valueAt, weightedSum } from "./track.js";

const EARLIER_CURVES = 9;
const UPRIGHT = 150; // times as far up and down as across
const MAX_RESIDUALS = 300;

function pictureOf(film, run, place) {
  const { weights, basis } = run.film ?? film;
  const frames = framesOf(run);
  return weightedSum(
    rowsOf(basis),
    weights.map((name) => valueAt(frames[name], place)),
  );
}

export function curveOf({ spans: [[left, right]] }, heights, { bounds, area }) {
  const kept = bendsOf([heights], (UNSEEN * (bounds[1][1] - bounds[1][0])) / area[3]);
  const last = heights.length - 1;
  const xs = kept.map((i) => (i < last ? left + ((right - left) * i) / last : right));
  return joined(
    clipCurve(
      xs,
      kept.map((i) => heights[i]),
      bounds,
    ),
  );
}

/** Between the even places at which the heights are taken. */
function heightOn({ spans: [[left, right]] }, heights, x) {
  const place = Math.min(Math.max((x - left) / (right - left), 0), 1) * (heights.length - 1);
  return valueAt(heights, { index: Math.floor(place), part: place % 1 });
}

/** A curve that has blown up crosses the figure as upright bars, which say nothing of its shape. */
function isUpright(points, [[left, right], [low, high]]) {
  const way = (axis) =>
    points.reduce((sum, to, i) => {
      const from = to && points[i - 1];
      return from ? sum + Math.abs(to[axis] - from[axis]) : sum;
    }, 0);
  return way(1) / (high - low) > (UPRIGHT * way(0)) / (right - left);
}

function curveFor(film, run, heights, space) {
  const points = curveOf(film, heights, space);
  return run.status === "diverged" && isUpright(points, space.bounds) ? [] : points;
}

/** The curve at even times of the playback. Those of a diverging run are numbered. */
const earlierCurves = memo((slot, space, film, run, style) => {
  const { pace, iteration } = framesOf(run);
  const timed = (_, n) => locate(pace, (0.8 * n) / EARLIER_CURVES).index;
  return [...new Set(Array.from({ length: EARLIER_CURVES }, timed))].map((index) => {
    const points = curveFor(film, run, pictureOf(film, run, { index }), space);
    const pixels = points.map((at) => at && space.toPixel(at));
    if (run.kind !== "diverging")
      return { index, marks: [{ ...style.earlier, pixels, isSoft: true }] };
    const label = {
      text: `${iteration[index]}`,
      color: style.earlier.line.color,
      spots: spotsAlong(pixels, 18).sort((a, b) => b[0] - a[0]),
      gap: 3,
      weight: 700,
      staysClose: true,
      from: iteration[index + 1],
    };
    return { index, marks: [{ ...style.thin, opacity: 0.6, pixels }, { label }] };
  });
});

function residuals(figure, heightAt, [low, high]) {
  const points = pointsOf(figure.data[0]);
  const stride = Math.ceil(points.length / MAX_RESIDUALS);
  return points.flatMap(([x, y], i) =>
    i % stride ? [] : [[x, y], [x, Math.min(Math.max(heightAt(x), low), high)], null],
  );
}

/** A pinned run's letter, on its line, as far right as it can be without meeting another. */
function letterOn(points, style, taken, { toPixel, zoom }) {
  const spots = spotsAlong(
    points.map((point) => point && toPixel(point)),
    22 * zoom,
  );
  const isFree = (spot) => taken.every((other) => distance(other, spot) > 20 * zoom);
  const spot = spots.sort((a, b) => b[0] - a[0]).find(isFree);
  if (spot) taken.push(spot);
  return { ...style.now, pixels: spot ? [spot] : [] };
}

function offChart(isAbove, order, style, { project, area, zoom }) {
  const [x, y] = project([1, Number(isAbove)]);
  const row = Math.min((14 + 19 * order) * zoom, area[3] / 2);
  const pixel = [x - 14 * zoom, y + (isAbove ? row : -row)];
  const text = `${letterOf(order) ?? ""} off the chart`.trim();
  const label = {
    text,
    color: style.path.line.color,
    spots: [pixel],
    gap: 12,
    isNeeded: true,
    from: Infinity,
  };
  return [{ ...style.exit, pixels: [pixel] }, { label }];
}

const SHAPES = {
  curve(figure, heights, { run, order, place, style }, space) {
    const film = run.film ?? figure.film;
    const { bounds } = space;
    const points = curveFor(film, run, heights, space);
    const heightAt = (x) => heightOn(film, heights, x);
    const marks = [{ ...style.line, points }];
    if (!points.length) marks.push(...offChart(heights.at(-1) > bounds[1][1], order, style, space));
    if (order) return { points, marks };
    const earlier =
      runs().length === 1 ? earlierCurves(slotFor(space, run), space, film, run, style) : [];
    marks.unshift(...earlier.flatMap(({ index, marks }) => (index < place.index ? marks : [])));
    if (isOn("residuals"))
      marks.unshift({
        ...style.residuals,
        isSoft: true,
        points: residuals(figure, heightAt, bounds[1]),
      });
    return { points, marks };
  },

  /** The line on which a grid of heights is 0, and for the current run a tint on each side. */
  boundary({ film: { spans, side } }, heights, { order, style }, { bounds, toPixel, area }) {
    const { line, regions } = boundaryOf(heights, side);
    const placed = (at) =>
      at && spans.map(([low, high], k) => low + ((high - low) * at[k]) / (side - 1));
    const points = joined(clipPath(line.map(placed), bounds));
    // The tints have a thousand corners, so they go straight from the grid to pixels.
    const [first, next] = [0, 1].map((place) => toPixel(placed([place, place])));
    const along = (at, k) =>
      Math.min(Math.max(first[k] + at[k] * (next[k] - first[k]), area[k]), area[k] + area[k + 2]);
    const tints = (order ? [] : markStyles().sides).map((tint, k) => ({
      ...tint,
      pixels: regions[k].map((at) => at && [along(at, 0), along(at, 1)]),
      isClear: true,
    }));
    return { points, marks: [...tints, { ...style.line, points }] };
  },

  /** Each point at the height that the run predicts for it. One off the chart rests on its edge. */
  dots({ film }, heights, { order, style }, { bounds: [across, [low, high]], toPixel }) {
    const all = film.x.map((x, i) => [x, Math.min(Math.max(heights[i], low), high)]);
    const mark = (keeps, symbol, opacity) => {
      const points = all.filter((point, i) => keeps(i) && isInside(point, [across]));
      const marker = { ...style.steps.marker, size: film.size * (order ? 0.7 : 1), symbol };
      return faded({ mode: "markers", marker, points, isSoft: true }, opacity);
    };
    const isOut = (i) => all[i][1] !== heights[i];
    const marks = [
      mark((i) => !isOut(i) && !film.held[i], "circle", 0.7),
      mark((i) => !isOut(i) && film.held[i], "circle-open", 1),
      mark(isOut, "x", 0.5),
    ];
    const [color, spots] = [style.path.line.color, marks[2].points.slice(0, 40).map(toPixel)];
    if (!order && spots.length > all.length / 2)
      marks.push({ label: { text: "off the chart", color, spots, gap: 9, from: Infinity } });
    return { points: [], marks };
  },
};

/** The points from which the next step is worked out. */
function batchMarks(figure, cursor) {
  const { batches, run } = state;
  const place = placeOf(run, cursor);
  const row = batches?.iterations.indexOf(framesOf(run).iteration[place.index]) ?? -1;
  if (row < 0) return [];
  const { film, data } = figure;
  const points = pointsOf(
    film.shape === "dots" ? { x: film.x, y: pictureOf(film, run, place) } : data[0],
  );
  const first = row * Math.ceil(points.length / 8);
  const bits = (batches.bytes ??= bytesOf(batches.bits));
  const chosen = points.filter((_, i) => (bits[first + (i >> 3)] >> (i & 7)) & 1);
  return [{ ...markStyles().chosen, points: chosen, isSoft: true }];
}

export function filmMarks(figure, space, cursor) {
  const { film } = figure;
  if (!film) return [];
  const taken = [];
  const drawn = runs().map((run, order) => {
    const [place, style] = [placeOf(run, cursor), markStyles().runs[order]];
    const heights = pictureOf(film, run, place);
    const { points, marks } = SHAPES[film.shape](
      figure,
      heights,
      { run, order, place, style },
      space,
    );
    return { marks, letter: order ? [letterOn(points, style, taken, space)] : [] };
  });
  const layer = (name) =>
    stacked(
      drawn.map((each) => each[name]),
      (order) => order,
    );
  return [...layer("marks"), ...batchMarks(figure, cursor), ...layer("letter")];
}
