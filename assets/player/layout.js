// A figure's layout for the size, theme, switches and zoom of the moment.
import { widthOf } from "./labels.js";
import { unescaped } from "./sketch.js";
import { isOn } from "./store.js";
import { painted } from "./theme.js";

const SMALLEST_TYPE = 10; // pixels
const USUAL_SIZE = [420, 250];
const FOR_PROJECTOR = 20 / 12; // takes the smallest type to 20 pixels

/** Larger figures get bolder marks. */
export function boldnessFor(size) {
  const fits = Math.min(...size.map((length, axis) => length / USUAL_SIZE[axis]));
  return Math.min(Math.max(fits ** 0.6, isOn("present") ? 1.15 : 0.88), 2);
}

/** Their type grows with them, and on a projector it is large in any figure. */
export const zoomFor = (size) => Math.max(boldnessFor(size), isOn("present") ? FOR_PROJECTOR : 0);

export function enlarged(part, zoom) {
  for (const [key, value] of Object.entries(part)) {
    if (/(font|marker)$/.test(key) && value.size) value.size *= zoom;
    else if (value && typeof value === "object" && typeof value[0] !== "number")
      enlarged(value, zoom);
  }
  return part;
}

function zoomAxis(axis, [low, high]) {
  if (axis.type === "log" && low <= 0) return;
  const range = axis.type === "log" ? [low, high].map(Math.log10) : [low, high];
  const left = axis.tickvals?.filter((value) => value >= low && value <= high).length;
  // Listed ticks stay where they are not plain numbers, as dates are not.
  if (left < 3 && axis.tickmode !== "array")
    for (const key of ["tickvals", "ticktext"]) delete axis[key];
  axis.range = range;
}

/** Widens one axis until a unit is as long on both, as Plotly would. */
function makeEqual({ xaxis, yaxis }, lengths) {
  const perPixel = [xaxis, yaxis].map(({ range }, axis) => (range[1] - range[0]) / lengths[axis]);
  [xaxis, yaxis].forEach((each, axis) => {
    const [middle, half] = [
      (each.range[0] + each.range[1]) / 2,
      (Math.max(...perPixel) * lengths[axis]) / 2,
    ];
    each.range = [middle - half, middle + half];
  });
}

export function buildLayout({ layout, switches = {} }, [width, height], zoom, bounds) {
  const chosen = Object.entries(switches).map(([name, sides]) => sides[Number(isOn(name))]);
  const built = enlarged(painted(Object.assign({ width, height }, layout, ...chosen)), zoom);
  const { margin, xaxis, yaxis } = built;
  for (const side in margin) margin[side] = Math.round(margin[side] * zoom);
  if (!xaxis || !width) return built;
  const lengths = [width - margin.l - margin.r, height - margin.t - margin.b];
  if (bounds) [xaxis, yaxis].forEach((axis, k) => zoomAxis(axis, bounds[k]));
  if (yaxis.scaleanchor) makeEqual(built, lengths);
  // Fewer than five may leave a single tick, which gives no scale.
  xaxis.nticks = Math.max(Math.round(lengths[0] / zoom / 70), 5);
  yaxis.nticks = Math.max(Math.round(lengths[1] / zoom / 36), 5);
  yaxis.automargin = true;
  // A long name would be cut off at the top of a low figure.
  const { text, font } = yaxis.title;
  const fits = (lengths[1] + 2 * margin.t) / widthOf(unescaped(text), font.size);
  font.size = Math.max(font.size * Math.min(fits, 1), Math.min(font.size, SMALLEST_TYPE));
  return built;
}
