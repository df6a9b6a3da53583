// Finds each label a place where it covers nothing and nothing crosses it.
//
// A label has `text`, `color` and `spots`, the pixels that it may belong to, best first. It stands
// a `gap` from its spot, or with no gap on it, turned by the spot's third number. A `way` of −1
// or 1 keeps it above or below. One that finds no room is left out, unless it `isNeeded`.
import { between } from "./clipping.js";
import { memo } from "./memo.js";
import { fontOf } from "./painter.js";
import { colour } from "./theme.js";

const CELL = 3; // pixels
const [SOFT, HARD, WORDS] = [1, 20, 255]; // how bad it is to cover a data point, a mark, and words
const SIZE = 12;
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];
const FURTHER = [0, 14, 30, 52]; // pixels, bridged by a thin line

const MOST_MEASURED = 2000;

const ruler = document.createElement("canvas").getContext("2d");
const widths = new Map();

export function widthOf(text, size, weight) {
  const key = `${weight} ${size} ${text}`;
  if (!widths.has(key)) {
    if (widths.size > MOST_MEASURED) widths.clear();
    ruler.font = fontOf(size, weight);
    widths.set(key, ruler.measureText(text).width);
  }
  return widths.get(key);
}

/** Which parts of an area are taken. Boxes are [x, y, half the width, half the height]. */
class Room {
  constructor(area, taken) {
    this.area = area;
    [this.columns, this.rows] = area
      .slice(2)
      .map((length) => Math.max(Math.ceil(length / CELL), 0));
    this.taken = taken?.slice() ?? new Uint8Array(this.columns * this.rows);
  }

  /** Raises the cells of a box to a weight, and returns what they held. It runs very often. */
  visit(x, y, across, up, weight = 0) {
    const { area, columns, rows, taken } = this;
    const left = Math.max(Math.floor((x - area[0] - across) / CELL), 0);
    const right = Math.min(Math.floor((x - area[0] + across) / CELL), columns - 1);
    const top = Math.max(Math.floor((y - area[1] - up) / CELL), 0);
    const bottom = Math.min(Math.floor((y - area[1] + up) / CELL), rows - 1);
    let held = 0;
    for (let row = top; row <= bottom; row++) {
      for (let cell = row * columns + left; cell <= row * columns + right; cell++) {
        held += taken[cell];
        if (taken[cell] < weight) taken[cell] = weight;
      }
    }
    return held;
  }

  /** Raises the four cells around each place along a line. A tangled path has thousands. */
  takeLine(from, to, weight) {
    const { area, columns, rows, taken } = this;
    const x = (from[0] - area[0]) / CELL - 0.5;
    const y = (from[1] - area[1]) / CELL - 0.5;
    const dx = (to[0] - from[0]) / CELL;
    const dy = (to[1] - from[1]) / CELL;
    const steps = Math.min(Math.ceil(Math.max(Math.abs(dx), Math.abs(dy)) / 2), 1000) || 1;
    for (let k = 0; k < steps; k++) {
      const column = Math.floor(x + (dx * k) / steps);
      const row = Math.floor(y + (dy * k) / steps);
      if (!(column >= 0 && column < columns - 1 && row >= 0 && row < rows - 1)) continue;
      const cell = row * columns + column;
      for (let corner = 0; corner < 4; corner++) {
        const each = cell + (corner & 1) + (corner >> 1) * columns;
        if (taken[each] < weight) taken[each] = weight;
      }
    }
  }

  takeMark({ pixels, marker, box, isSoft }, zoom) {
    if (box) return this.visit(...box, WORDS);
    const weight = isSoft ? SOFT : HARD;
    const half = marker && (marker.size / 2 + 1) * zoom;
    for (let i = 0; i < pixels.length; i++) {
      const at = pixels[i];
      if (at && marker) this.visit(at[0], at[1], half, half, weight);
      else if (at) this.takeLine(at, pixels[i + 1] ?? at, weight);
    }
  }

  harmOf({ box: [x, y, across, up], leader }) {
    const [left, top, width, height] = this.area;
    const fits =
      Math.abs(x - left - width / 2) + across <= width / 2 &&
      Math.abs(y - top - height / 2) + up <= height / 2;
    if (!fits) return Infinity;
    let harm = this.visit(x, y, across, up);
    for (let part = 0; leader && part <= 1; part += 0.1)
      if (this.visit(...between(...leader, part), 0, 0) === WORDS) harm += WORDS;
    return harm;
  }
}

const stillRoom = memo(({ area, zoom }, ...obstacles) => {
  const room = new Room(area);
  for (const mark of obstacles) room.takeMark(mark, zoom);
  return room;
});

function* placesFor({ spots, gap, staysClose, way }, [across, up], zoom) {
  if (!gap) {
    for (const [x, y, angle = 0] of spots) {
      const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
      yield { box: [x, y, across * cos + up * sin, across * sin + up * cos], angle };
    }
    return;
  }
  for (const further of staysClose ? [0] : FURTHER) {
    for (const [x, y] of spots) {
      for (const [dx, dy] of SIDES) {
        if (way && dy !== way) continue;
        const reach = (length) => (length * zoom) / Math.hypot(dx, dy);
        const at = (length) => [x + dx * reach(length), y + dy * reach(length)];
        const [nearX, nearY] = at(gap + further + (dx && dy ? 3 : 0));
        const leader = further ? [at(gap - 3), [nearX, nearY]] : null;
        yield { box: [nearX + dx * across, nearY + dy * up, across, up], leader };
      }
    }
  }
}

/** The labels as marks, each placed clear of the obstacles and of those before it. */
export function arrange(labels, obstacles, space) {
  if (!labels.length) return [];
  const { area, zoom } = space;
  const room = new Room(
    area,
    stillRoom(space, ...obstacles.filter(({ isStill }) => isStill)).taken,
  );
  for (const mark of obstacles) if (!mark.isStill) room.takeMark(mark, zoom);
  return labels.flatMap((label) => {
    const { text, color, weight = 500, halo = colour("paper"), from, opacity } = label;
    // One that must be shown shrinks, if the figure is too narrow for it.
    const fits = (area[2] - 16 * zoom) / widthOf(text, SIZE * zoom, weight);
    const size = SIZE * (label.isNeeded ? Math.min(fits, 1) : 1);
    const halves = [widthOf(text, size * zoom, weight) / 2 + 1, (size * zoom) / 2];
    let [best, least] = [null, label.isNeeded ? Infinity : 1];
    for (const place of placesFor(label, halves, zoom)) {
      const harm = room.harmOf(place);
      if (harm < least) [best, least] = [place, harm];
      if (!least) break;
    }
    if (!best) return [];
    const { box, angle, leader } = best;
    room.visit(box[0], box[1], box[2] + 2, box[3] + 1, WORDS);
    const textfont = { color, size, weight };
    const written = { mode: "text", text: [text], textfont, halo, angle, from, opacity, box };
    const line = {
      mode: "lines",
      line: { color, width: 0.8 },
      pixels: leader ?? [],
      from,
      opacity,
    };
    room.takeMark(line, zoom);
    return [line, { ...written, pixels: [box.slice(0, 2)] }];
  });
}

/** Spots at even distances along a line, the middle ones first, each with the line's slant. */
export function spotsAlong(pixels, spacing) {
  const spots = [];
  let due = spacing / 2;
  pixels.forEach((to, i) => {
    const from = pixels[i - 1];
    if (!from || !to) return;
    const dx = to[0] - from[0];
    const dy = to[1] - from[1];
    const length = Math.sqrt(dx * dx + dy * dy);
    for (; due < length && spots.length < 200; due += spacing)
      spots.push([
        from[0] + (dx * due) / length,
        from[1] + (dy * due) / length,
        Math.atan(dy / dx),
      ]);
    due -= length;
  });
  const half = spots.length >> 1;
  return [...spots.slice(half), ...spots.slice(0, half).reverse()];
}
