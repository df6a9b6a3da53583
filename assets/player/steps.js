// What shows the order of a run's steps: a dot after each, arrowheads, and the first numbers.
import { between } from "./clipping.js";
import { memo } from "./memo.js";
import { arrowhead } from "./painter.js";
import { distance, splitAt } from "./routes.js";

const DOTTED = 28;
const ALL_DOTTED = 121; // frames of a run so short that its dots should not stop half way
const NUMBERED = 6;
const LONG = 26; // pixels; such a step gets an arrowhead of its own
const BETWEEN_ARROWS = 48;

/** The first steps that are long enough to tell apart. */
const stepsOf = memo((route, zoom) => {
  const steps = [];
  let to = route.pixelAt(0);
  for (let frame = 1; frame < (route.count > ALL_DOTTED ? DOTTED : route.count); frame++) {
    const from = to;
    to = route.pixelAt(frame);
    const length = from && to ? distance(from, to) / zoom : 0;
    if (length > 8) steps.push({ frame, to, length });
  }
  return steps;
});

/** In the middle of long steps, and after those at even distances along the path. */
const arrowsOf = memo((route, zoom) => {
  const long = stepsOf(route, zoom).filter(({ length }) => length > LONG);
  const frames = long.slice(0, NUMBERED).map(({ frame }) => frame - 0.45);
  const after = route.corners.filter((at) => at?.[2] >= (long.at(-1)?.frame ?? 0));
  const gap = BETWEEN_ARROWS * zoom;
  for (let i = 1, last = after[0]; i < after.length && frames.length < 4; i++) {
    const [before, beyond] = [distance(last, after[i - 1]), distance(last, after[i])];
    if (beyond < gap) continue;
    last = between(after[i - 1], after[i], Math.max((gap - before) / (beyond - before), 0));
    frames.push(last[2]);
  }
  return frames.flatMap((frame) => {
    const [behind, tip] = [frame - 0.02, frame].map((at) => splitAt(route, at).head ?? [0, 0]);
    const way = [tip[0] - behind[0], tip[1] - behind[1]];
    return way.some(Boolean) ? [{ frame, pixels: arrowhead(tip, way, 10 * zoom) }] : [];
  });
});

/** For the steps taken up to a frame. */
export function stepMarks(route, upTo, style, { zoom }) {
  const isTaken = ({ frame }) => frame <= upTo;
  const steps = stepsOf(route, zoom).filter(isTaken);
  const dots = { ...style.steps, pixels: steps.map(({ to }) => to) };
  if (!route.path.steps) return [dots];
  const heads = arrowsOf(route, zoom).filter(isTaken);
  const number = { color: style.path.line.color, gap: 6, weight: 700 };
  return [
    dots,
    { ...style.arrows, pixels: heads.flatMap(({ pixels }) => pixels) },
    ...steps
      .filter(({ frame, length }) => frame <= NUMBERED && length > 12)
      .map(({ frame, to }) => ({
        label: { ...number, text: `${frame}`, spots: [to], from: frame, staysClose: frame > 4 },
      })),
  ];
}
