// One moment of a figure: its marks in pixels, and their labels in place.
import { arrange } from "./labels.js";
import { memo, slotFor } from "./memo.js";
import { projected } from "./painter.js";
import { state } from "./store.js";

const END = { at: Infinity, glides: false };

function labelled(marks, space) {
  const labels = marks.flatMap(({ label, opacity }) => (label ? [{ ...label, opacity }] : []));
  const rank = ({ isNeeded, isMinor }) => (isNeeded ? 0 : isMinor ? 2 : 1);
  const obstacles = marks.filter(({ label, isClear }) => !label && !isClear);
  return arrange(
    labels.sort((a, b) => rank(a) - rank(b)),
    obstacles,
    space,
  );
}

export const marksAt = (layers, space, cursor) =>
  layers.flatMap((layer) => layer(space, cursor)).map((mark) => projected(mark, space));

/** Any marks at rest, with their labels. */
export const pictureOf = (marks, space) => ({ marks, labels: labelled(marks, space) });

const kept = memo((slot, layers, space) => pictureOf(marksAt(layers, space, END), space));

/** It is kept for each run, for as long as all else that it depends on stays the same. */
export function pictureAtEnd(layers, space) {
  const { run, parts, focus, batches, values, automatic } = state;
  const settings = JSON.stringify([{ ...values, alpha: "", step: "" }, automatic]);
  return kept(slotFor(space, run), layers, space, parts.pins, focus, batches, settings);
}

/** What to paint. A label shows `from` an iteration on. One with Infinity there shows only at rest. */
export function toPaint({ marks, labels }, { at, glides }) {
  const isDue = ({ from = 0 }) => (from === Infinity ? !glides : from <= at);
  return [...marks.filter(({ mode }) => mode), ...labels.filter(isDue)];
}

const escaped = (text) => text.replace(/[&<>%$]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** The same marks as Plotly's traces and annotations, for a vector file. */
export function forPlotly(marks, { toPoint, zoom, area: [left, top, width, height] }) {
  const [data, annotations] = [[], []];
  for (const { mode, pixels, line, marker, fillcolor, opacity, ...words } of marks) {
    if (!pixels.length) continue;
    const points = pixels.map((pixel) => pixel && toPoint(pixel));
    const [x, y] = [0, 1].map((axis) => points.map((point) => point && point[axis]));
    const fill = fillcolor ? { fill: "toself", fillcolor } : {};
    const style = structuredClone(
      marker ? { marker: { ...marker, size: marker.size * zoom } } : { line },
    );
    if (mode !== "text")
      data.push({ x, y, mode: mode.replace("+text", ""), opacity, ...style, ...fill });
    if (!mode.includes("text")) continue;
    annotations.push({
      text: escaped(words.text[0]),
      font: { ...words.textfont, size: words.textfont.size * zoom },
      textangle: ((words.angle ?? 0) * 180) / Math.PI,
      bgcolor: words.halo,
      x: (pixels[0][0] - left) / width,
      y: 1 - (pixels[0][1] - top) / height,
      ...{
        xref: "paper",
        yref: "paper",
        xanchor: "center",
        yanchor: "middle",
        showarrow: false,
        borderpad: 0,
      },
    });
  }
  return { data, annotations };
}
