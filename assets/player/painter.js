// Draws marks on a 2D canvas, which is what lets four figures move at every frame.
// A mark is styled like a Plotly trace, and has `pixels`, with null at each gap.
import { colour } from "./theme.js";

const NEARLY_ONE = 1.3; // pixels; a line of one is painted several times as fast as a wider one
const DASHES = {
  dash: [4, 2.5],
  dot: [1, 1.6],
  dashdot: [4, 1.6, 1, 1.6],
  longdash: [8, 2.5],
  longdashdot: [8, 1.6, 1, 1.6],
};
const OPEN = "-open";
const pairs = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1]]]));
const HALF_CROSS = pairs(0, 0.55, 0.55, 1.1, 1.1, 0.55, 0.55, 0, 1.1, -0.55, 0.55, -1.1);
const CORNERS = {
  square: pairs(1, 1, -1, 1, -1, -1, 1, -1),
  diamond: pairs(1.3, 0, 0, 1.3, -1.3, 0, 0, -1.3),
  "triangle-up": pairs(-1.15, 0.5, 1.15, 0.5, 0, -1),
  x: [1, -1].flatMap((side) => HALF_CROSS.map(([x, y]) => [side * x, side * y])),
};

export const fontOf = (size, weight = 400) => `${weight} ${size}px ${colour("font")}`;

export const pointsOf = ({ x, y, z }) =>
  x.map((each, i) => (each === null ? null : z ? [each, y[i], z[i]] : [each, y[i]]));

/** A mark may have `points`, in the figure's coordinates, in the place of pixels. */
export const projected = (mark, { toPixel }) =>
  mark.points ? { ...mark, pixels: mark.points.map((point) => point && toPixel(point)) } : mark;

function paintLine(context, { pixels, line, fillcolor }, zoom) {
  context.beginPath();
  let isDown = false;
  for (const pixel of pixels) {
    if (pixel && isDown) context.lineTo(pixel[0], pixel[1]);
    else if (pixel) context.moveTo(pixel[0], pixel[1]);
    isDown = Boolean(pixel);
  }
  if (fillcolor) {
    context.fillStyle = fillcolor;
    context.fill();
  }
  if (!line.width) return;
  context.strokeStyle = line.color;
  const width = line.width * zoom;
  context.lineWidth = width < NEARLY_ONE ? Math.min(width, 1) : width;
  const dashes = DASHES[line.dash];
  if (dashes) context.setLineDash(dashes.map((length) => length * width));
  context.stroke();
  if (dashes) context.setLineDash([]);
}

function paintMarkers(context, { pixels, marker }, zoom) {
  const radius = (marker.size * zoom) / 2;
  const own = (style, i) => (Array.isArray(style) ? style[i] : style);
  context.lineWidth = (marker.line?.width ?? 1) * zoom;
  let color = null;
  for (let i = 0; i < pixels.length; i++) {
    const symbol = own(marker.symbol, i) ?? "circle";
    const isOpen = symbol.endsWith(OPEN);
    const corners = CORNERS[symbol.replace(OPEN, "")];
    const { 0: x, 1: y } = pixels[i];
    if (color !== own(marker.color, i)) context.fillStyle = color = own(marker.color, i);
    context.beginPath();
    if (!corners) context.arc(x, y, radius, 0, 2 * Math.PI);
    else for (const [dx, dy] of corners) context.lineTo(x + dx * radius, y + dy * radius);
    context.closePath();
    if (!isOpen) context.fill();
    if (!isOpen && !marker.line?.color) continue;
    context.strokeStyle = isOpen ? color : marker.line.color;
    context.stroke();
  }
}

/** Centred on its pixel. A halo keeps grid lines and contours out of the letters. */
function paintText(context, { pixels: [[x, y]], text: [text], textfont, halo, angle }, zoom) {
  context.font = fontOf(textfont.size * zoom, textfont.weight);
  context.fillStyle = textfont.color;
  context.save();
  context.translate(x, y);
  if (angle) context.rotate(angle);
  if (halo) {
    context.strokeStyle = halo;
    context.lineWidth = 4.5 * zoom;
    context.lineJoin = "round";
    context.strokeText(text, 0, 0.5);
  }
  context.fillText(text, 0, 0.5);
  context.restore();
}

export function paint(context, marks, space) {
  const { zoom, boldness = zoom } = space;
  Object.assign(context, { lineJoin: "bevel", textAlign: "center", textBaseline: "middle" });
  for (const mark of marks.map((each) => projected(each, space))) {
    if (!mark.pixels.length) continue;
    context.globalAlpha = mark.opacity ?? 1;
    if (mark.mode.includes("lines")) paintLine(context, mark, boldness);
    if (mark.mode.includes("markers")) paintMarkers(context, mark, mark.text ? zoom : boldness);
    if (mark.mode.includes("text")) paintText(context, mark, zoom);
  }
  context.globalAlpha = 1;
}

export function paintWithin(context, marks, space) {
  context.save();
  context.beginPath();
  context.rect(...space.area);
  context.clip();
  paint(context, marks, space);
  context.restore();
}

/** The corners of an arrowhead with its tip at a pixel, and a gap after them. */
export function arrowhead([x, y], [dx, dy], length) {
  const [ux, uy] = [dx, dy].map((each) => (each * length) / Math.hypot(dx, dy));
  const wing = (side) => [x - ux + 0.42 * side * uy, y - uy - 0.42 * side * ux];
  return [[x, y], wing(1), [x - 0.75 * ux, y - 0.75 * uy], wing(-1), [x, y], null];
}
