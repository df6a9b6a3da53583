// A run's path through one figure, in pixels. It is worked out once, and each frame draws a part.
//
// A route's `corners` are [x, y, frame, isBehind], with null where it is out of the figure.
// `frame` counts the run's frames, with a fraction for a place between two of them.
import { between, clipPath, isInside } from "./clipping.js";
import { memo, slotFor } from "./memo.js";
import { isOn, state } from "./store.js";
import { bendsOf, UNSEEN } from "./thinning.js";
import { columnOf, locate } from "./track.js";

const SHORTEST_BOWED = 8; // pixels
const BOWED_STEPS = 6;
const FEW_STEPS = 21; // so few are all drawn alike
const BOWED_OF_PINS = 2;
const LANE = 3.5; // pixels between paths that would lie on each other
const EDGES = [0, 1];
const HEADROOM = [0, 1.15]; // a path may rise a little over the rim of the surface

export const distance = (a, b) => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);

/** A column for each axis. A value under its axis's floor lies on it. */
const unitsOf = (run, { columns }, { scales, floors }) =>
  columns.map((wanted, axis) => {
    const [values, { toUnit }, floor] = [columnOf(run, wanted), scales[axis], floors[axis]];
    const units = new Float64Array(values.length);
    for (let i = 0; i < units.length; i++) units[i] = toUnit(Math.max(values[i], floor));
    return units;
  });

/** In pieces short enough that each is wholly before or behind a hill. */
function inPieces(stretch) {
  const pieces = [stretch[0]];
  for (let i = 1; i < stretch.length; i++) {
    const count = Math.ceil(40 * distance(stretch[i - 1], stretch[i]));
    for (let k = 1; k < count; k++) pieces.push(between(stretch[i - 1], stretch[i], k / count));
    pieces.push(stretch[i]);
  }
  return pieces;
}

function turnsBack(a, b, c) {
  if (!a || !c) return false;
  const along = (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]);
  return along < -0.985 * distance(a, b) * distance(b, c);
}

/** Steps that go back over each other, or down a curve that they would hide, become arcs. */
function bowed(corners, hops, count) {
  return corners.flatMap((to, i) => {
    const from = corners[i - 1];
    if (!from || from[2] >= count || distance(from, to) < SHORTEST_BOWED) return [to];
    if (to[2] - from[2] > 1) return [to]; // several short steps
    const isRetraced = turnsBack(corners[i - 2], from, to) || turnsBack(from, to, corners[i + 1]);
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const bow = hops ? 0.2 * Math.sign(dx) : isRetraced ? 0.12 : 0;
    if (!bow) return [to];
    return Array.from({ length: 12 }, (_, k) => {
      const part = (k + 1) / 12;
      const [x, y, frame] = between(from, to, part);
      const lift = 4 * bow * part * (1 - part);
      return k === 11 ? to : [x + lift * dy, y - lift * dx, frame, 0];
    });
  });
}

/** The frames that shape the path. An early step that may become an arc keeps both of its ends. */
function framesToDraw(units, { area }) {
  const pixel = 1 / Math.max(area[2], area[3]);
  const isLong = (to) =>
    units.some((column) => Math.abs(column[to] - column[to - 1]) > (SHORTEST_BOWED / 2) * pixel);
  const isNeeded = (frame) => frame <= FEW_STEPS && (isLong(frame) || isLong(frame + 1));
  return bendsOf(units, UNSEEN * pixel, isNeeded);
}

const routeOf = memo((slot, run, order, path, space, mayBow) => {
  const units = unitsOf(run, path, space);
  const bounds = path.columns.map((_, axis) => (axis < 2 ? EDGES : HEADROOM));
  const hops = path.steps === "hops";
  const unitAt = (frame) => units.map((column) => column[frame]).concat(frame);
  const seen = framesToDraw(units, space).map(unitAt);
  let firstArc = Infinity; // the frame at its end
  const stretches = clipPath(seen, bounds, run.status === "diverged").map((stretch) => {
    const corners = (space.isBehind ? inPieces(stretch) : stretch).map((unit) => {
      const pixel = space.project(unit);
      return [pixel[0], pixel[1], unit.at(-1), space.isBehind?.(unit) ? 1 : 0];
    });
    const arcs =
      hops || stretch.length <= FEW_STEPS ? FEW_STEPS : order ? BOWED_OF_PINS : BOWED_STEPS;
    const drawn = hops || (path.steps && mayBow) ? bowed(corners, hops, arcs) : corners;
    if (!hops && drawn.length > corners.length)
      firstArc = Math.min(firstArc, Math.ceil(drawn.find((at, i) => at !== corners[i])[2]));
    return drawn;
  });
  function pixelAt(frame) {
    const unit = unitAt(frame);
    return isInside(unit, bounds) ? space.project(unit) : null;
  }
  const corners = stretches.flatMap((stretch) => [...stretch, null]);
  const frames = corners.map((corner, i) => (corner ?? corners[i - 1])[2]);
  const length = corners.reduce(
    (sum, to, i) => sum + (to && corners[i - 1] ? distance(to, corners[i - 1]) : 0),
    0,
  );
  return { run, path, corners, frames, length, pixelAt, firstArc, count: units[0].length };
});

const squareAt = (x, y) => (x >> 2) * 4096 + (y >> 2);

/** The squares of a coarse grid that a route passes through. */
const squaresOf = memo(({ corners }) => {
  const squares = new Set();
  corners.forEach((to, i) => {
    const from = to && corners[i - 1];
    for (let k = 0, count = from ? Math.ceil(distance(from, to) / 3) : 0; k < count; k++) {
      const along = (axis) => from[axis] + (k / count) * (to[axis] - from[axis]);
      squares.add(squareAt(along(0), along(1)));
    }
  });
  return squares;
});

const AROUND = [-5, 0, 5].flatMap((dx) => [-5, 0, 5].map((dy) => [dx, dy]));

export const passesNear = (route, [x, y]) =>
  AROUND.some(([dx, dy]) => squaresOf(route).has(squareAt(x + dx, y + dy)));

/** Runs that take the same way go side by side, like lines on a metro map. Their ends stay true. */
function keepApart(routes, zoom) {
  const taken = new Set();
  let lanes = 0;
  for (const route of routes) {
    const squares = [...squaresOf(route)];
    const shared = squares.filter((square) => taken.has(square)).length;
    for (const square of squares) taken.add(square);
    if (squares.length < 4 || shared < 0.6 * squares.length) continue;
    const [first, last] = [route.corners[0], route.corners.at(-2)];
    const length = distance(first, last) || 1;
    const shift = (LANE * zoom * Math.ceil(++lanes / 2) * (lanes % 2 ? 1 : -1)) / length;
    route.lane = [(first[1] - last[1]) * shift, (last[0] - first[0]) * shift];
  }
}

const allRoutes = memo((space, figure, run, pins, mayBow) =>
  (figure.paths ?? []).map((path) => {
    const routes = [run, ...pins.runs].map((each, order) =>
      routeOf(slotFor(slotFor(space, path), each), each, order, path, space, mayBow),
    );
    for (const route of routes)
      Object.assign(route, { lane: [0, 0], others: routes.filter((other) => other !== route) });
    if (pins.runs.length && path.columns[0] !== "iteration") keepApart(routes, space.zoom);
    return routes;
  }),
);

/** For each of the figure's paths, the route of each run. Where angles matter, steps are straight. */
export function routesIn(space, figure) {
  const mayBow = !isOn("equal") && state.values.tool !== "step";
  return allRoutes(space, figure, state.run, state.parts.pins, mayBow);
}

/** The corners up to a frame and after it. Where the run is out of the figure, `head` is its exit. */
export function splitAt({ corners, frames, count }, frame) {
  if (!corners.length || frame < frames[0]) return { past: [], future: corners };
  const { index, part } = locate(frames, frame);
  const isGap = !corners[index];
  const head = isGap
    ? corners[index - 1]
    : part
      ? between(corners[index], corners[index + 1], part)
      : corners[index];
  return {
    head,
    isOut: isGap && (frame > head[2] || (!Number.isInteger(head[2]) && frame < count)),
    past: [...corners.slice(0, index + 1), ...(isGap ? [] : [head])],
    future: [isGap ? null : head, ...corners.slice(index + 1)],
  };
}
