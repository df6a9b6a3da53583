// Cuts lines and cells at the edge of a figure, or at a level.

export function isInside(point, bounds) {
  for (let axis = 0; axis < bounds.length; axis++) {
    const ends = bounds[axis];
    const slack = 1e-9 * (ends[1] - ends[0]); // for rounding, at the very edge
    if (!(point[axis] >= ends[0] - slack && point[axis] <= ends[1] + slack)) return false;
  }
  return true;
}

export const clamped = (point, bounds) =>
  bounds.map(([low, high], axis) => Math.min(Math.max(point[axis], low), high));

export const between = (a, b, part) => a.map((start, axis) => start + part * (b[axis] - start));

/** The ends of the visible part of the way from a to b. Further coordinates are carried along. */
function visiblePart(a, b, bounds) {
  let [enter, leave] = [0, 1];
  for (const [axis, [low, high]] of bounds.entries()) {
    const run = b[axis] - a[axis];
    if (!run && (a[axis] < low || a[axis] > high)) return [];
    if (!run) continue;
    const crossings = [(low - a[axis]) / run, (high - a[axis]) / run];
    enter = Math.max(enter, Math.min(...crossings));
    leave = Math.min(leave, Math.max(...crossings));
  }
  return enter < leave ? [between(a, b, enter), between(a, b, leave)] : [];
}

/**
 * The stretches of a path that lie inside the bounds.
 * An exploding path also crosses the figure from outside to outside, which would bury the rest.
 */
export function clipPath(path, bounds, isExploding = false) {
  const stretches = [];
  let wasInside = false;
  path.forEach((point, i) => {
    const inside = Boolean(point) && isInside(point, bounds);
    const before = point && path[i - 1];
    // Measure from the end that is inside, since the other may be astronomically far.
    if (inside && wasInside) stretches.at(-1).push(point);
    else if (inside)
      stretches.push([...(before ? visiblePart(point, before, bounds).slice(1) : []), point]);
    else if (before && wasInside)
      stretches.at(-1).push(...visiblePart(before, point, bounds).slice(1));
    else if (before && !isExploding) stretches.push(visiblePart(before, point, bounds));
    wasInside = inside;
  });
  return stretches.filter((stretch) => stretch.length);
}

/** Stretches as one list, with null at each gap. */
export const joined = (stretches) => stretches.flatMap((each, i) => (i ? [null, ...each] : each));

/** Like `clipPath` for heights over rising xs, and exact however steep the curve is. */
export function clipCurve(xs, heights, [across, [low, high]]) {
  const points = [];
  function cross(i, edge) {
    if (heights[i - 1] < edge === heights[i] < edge) return;
    const part = (edge - heights[i - 1]) / (heights[i] - heights[i - 1]);
    points.push([xs[i - 1] + part * (xs[i] - xs[i - 1]), edge]);
  }
  for (let i = 0; i < xs.length; i++) {
    const from = heights[Math.max(i - 1, 0)];
    const to = heights[i];
    if (i) {
      cross(i, from < to ? low : high);
      cross(i, from < to ? high : low);
    }
    points.push(to >= low && to <= high ? [xs[i], to] : null);
  }
  return clipPath(points, [across, [low, high]]);
}

/** The part of a cell whose third coordinate is under the level, and the ends of the cut. */
export function cutCell(corners, level) {
  const [under, cut] = [[], []];
  corners.forEach((corner, i) => {
    const next = corners[(i + 1) % corners.length];
    if (corner[2] <= level) under.push(corner);
    if (corner[2] <= level === next[2] <= level) return;
    cut.push(between(corner, next, (level - corner[2]) / (next[2] - corner[2])));
    under.push(cut.at(-1));
  });
  return { under, cut };
}

/** A cut as line segments, each followed by a gap. A cell with a saddle has two. */
export const segmentsOf = (cut) => cut.flatMap((point, i) => (i % 2 ? [point, null] : [point]));

/** The corners of each cell of a grid, where `cornerAt(row, column)` gives one. */
export function cellsOf(rows, columns, cornerAt) {
  const grid = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => cornerAt(row, column)),
  );
  return grid
    .slice(1)
    .flatMap((upper, r) =>
      upper.slice(1).map((corner, c) => [grid[r][c], grid[r][c + 1], corner, upper[c]]),
    );
}
