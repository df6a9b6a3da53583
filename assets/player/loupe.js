// A closer look at the path: the bounds around it, and a magnifier for one too small to see.
import { isInside } from "./clipping.js";
import { number } from "./format.js";
import { memo, slotFor } from "./memo.js";
import { paint } from "./painter.js";
import { pathMarks } from "./paths.js";
import { paintTraces } from "./sketch.js";
import { flatSpace } from "./spaces.js";
import { colour } from "./theme.js";
import { columnOf } from "./track.js";

const TOO_SMALL = 24; // pixels
const MOST_STRETCH = 6; // of one axis against the other

/** For each axis, the middle and the length of what the runs cover inside the bounds. */
function extentOf(shown, figure, bounds) {
  const points = shown.flatMap((run) => {
    const [xs, ys] = figure.paths[0].columns.map((wanted) => columnOf(run, wanted));
    const all = Array.from(xs, (x, frame) => [x, ys[frame]]);
    return run.status === "diverged" ? all.filter((point) => isInside(point, bounds)) : all;
  });
  return bounds.map(([low, high], axis) => {
    const end = (pick) =>
      points.reduce((a, point) => pick(a, point[axis]), points[0]?.[axis] ?? low);
    const [least, most] = [end(Math.min), end(Math.max)];
    return { middle: (least + most) / 2, share: (most - least) / (high - low), span: high - low };
  });
}

const around = ({ middle, span }, share) =>
  [-1, 1].map((side) => middle + (side * share * span) / 2);

export function boundsOfPaths(shown, figure, bounds) {
  const extent = extentOf(shown, figure, bounds);
  const largest = Math.max(...extent.map(({ share }) => share)) || 0.1;
  return extent.map((each) => around(each, 1.35 * Math.max(each.share, largest / MOST_STRETCH)));
}

/** The magnifier's own space, in the corner furthest from the path, or null if none is needed. */
export const loupeIn = (space, figure, run) => loupeOf(slotFor(space, run), space, figure, run);

const loupeOf = memo((slot, space, figure, run) => {
  if (!figure.magnifies || run.status !== "unfinished") return null;
  const [left, top, width, height] = space.area;
  const extent = extentOf([run], figure, space.bounds);
  const middle = extent.map((each) => each.middle);
  const length = Math.max(extent[0].share * width, extent[1].share * height);
  const side = 0.44 * Math.min(width, height);
  if (length > TOO_SMALL || length < 1e-4 || side < 60 || !isInside(middle, space.bounds))
    return null;
  const factor = Number(((0.55 * side) / length).toPrecision(1));
  const [x, y] = space.toPixel(middle);
  const area = [
    x > left + width / 2 ? left + width - side - 6 : left + 6,
    y > top + height / 2 ? top + 6 : top + height - side - 6,
    side,
    side,
  ];
  const axes = extent.map((each, axis) => ({
    range: around(each, side / factor / space.area[2 + axis]),
  }));
  return {
    ...flatSpace({ axes, area }),
    zoom: space.zoom,
    boldness: space.boldness,
    floors: space.floors,
    factor,
    target: [x, y],
  };
});

/** The frame of the magnifier, and a line to what it shows. */
export function loupeMarks({ area: [left, top, side], target: [x, y], factor, zoom }) {
  const line = { color: colour("muted"), width: 1 };
  const from = [Math.min(Math.max(x, left), left + side), y < top ? top : top + side];
  const short = 1 - (16 * zoom) / Math.hypot(x - from[0], y - from[1]);
  const to = [from[0] + short * (x - from[0]), from[1] + short * (y - from[1])];
  const middle = [left + side / 2, top + side / 2];
  const label = {
    text: `${number(factor)}× closer`,
    color: line.color,
    spots: [middle],
    gap: side / 2 / zoom + 5,
    staysClose: true,
  };
  return [
    { mode: "lines", line, pixels: [from, to] },
    { mode: "", pixels: [], box: [...middle, side / 2, side / 2] },
    { label },
  ];
}

export function paintLoupe(context, loupe, figure, data, cursor) {
  context.fillStyle = colour("rim");
  context.fillRect(...loupe.area);
  paintTraces(context, data, loupe);
  paint(
    context,
    pathMarks(figure, loupe, cursor).filter(({ label }) => !label),
    loupe,
  );
  Object.assign(context, { strokeStyle: colour("muted"), lineWidth: 1 });
  context.strokeRect(...loupe.area);
}
