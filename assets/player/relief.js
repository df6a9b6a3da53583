// The surface on a 2D canvas: its sketch, its axes, and what it hides from the eye.
import { between, cellsOf, cutCell, segmentsOf } from "./clipping.js";
import { widthOf } from "./labels.js";
import { paint } from "./painter.js";
import { ticksOf, unescaped } from "./sketch.js";

const LOOKS = 36; // places tried along each line of sight
const THICKNESS = 0.012; // of the box's height; a path on the surface does not hide itself

/** The surface's heights in units. Above 1 it is cut away, and at NaN it has a hole. */
export const heightsOf = ({ z }, [low, high]) =>
  z.map((row) => row.map((each) => ((each ?? NaN) - low) / (high - low)));

/** Makes a test of whether the surface stands between a place and the eye. */
export function hiddenBy(heights, [dx, dy, dz]) {
  const [rows, columns] = [heights.length - 1, heights[0].length - 1];
  const along = (row, c, part) => row[c] + part * (row[c + 1] - row[c]);
  function heightAt(x, y) {
    const c = Math.min(Math.floor(x * columns), columns - 1);
    const r = Math.min(Math.floor(y * rows), rows - 1);
    const lower = along(heights[r], c, x * columns - c);
    return lower + (y * rows - r) * (along(heights[r + 1], c, x * columns - c) - lower);
  }
  return (unit) => {
    const step = 1.5 / LOOKS;
    let side = 0; // over the surface, or under it
    for (let k = 0; k <= LOOKS; k++) {
      const x = unit[0] + k * step * dx;
      const y = unit[1] + k * step * dy;
      const z = unit[2] + k * step * dz;
      if (x < -1e-6 || x > 1.000001 || y < -1e-6 || y > 1.000001) return false;
      const over = z - heightAt(Math.max(x, 0), Math.max(y, 0));
      if (Math.abs(over) > THICKNESS) {
        if (over * side < 0) return true;
        side = over;
      }
      if (z > 1 && dz > 0) return false;
    }
    return false;
  };
}

function shadeOf(scale, part) {
  const upper = Math.max(
    scale.findIndex(([at]) => at >= Math.min(part, 1)),
    1,
  );
  const [[from, a], [to, b]] = [scale[upper - 1], scale[upper]];
  const channels = (hex) => hex.match(/\w\w/g).map((pair) => parseInt(pair, 16));
  return `rgb(${between(channels(a), channels(b), (part - from) / (to - from)).map(Math.round)})`;
}

export function paintRelief(context, surface, { heights, project, isBehind, scales }) {
  const { surfacecolor, cmax, colorscale, contours } = surface;
  const shades = Array.from({ length: cmax + 1 }, (_, k) => shadeOf(colorscale, k / cmax));
  const [rows, columns] = [heights.length, heights[0].length];
  const corner = (r, c) => [c / (columns - 1), r / (rows - 1), heights[r][c], surfacecolor[r][c]];
  const [first, gap] = [contours.z.start, contours.z.start + contours.z.size].map(scales[2].toUnit);
  const [faces, rings] = [[], []];
  for (const cell of cellsOf(rows, columns, corner)) {
    const { under } = cutCell(cell, 1);
    if (!under.length || cell.some((at) => Number.isNaN(at[2]))) continue;
    const pixels = under.map(project);
    const mean = (points, axis) => points.reduce((sum, at) => sum + at[axis], 0) / points.length;
    faces.push({ pixels, depth: mean(pixels, 2), shade: shades[Math.round(mean(under, 3))] });
    const zs = under.map((at) => at[2]);
    const [lowest, highest] = [Math.min(...zs), Math.max(...zs)];
    for (let level = first; level < highest; level += gap - first) {
      const cut = level > lowest ? cutCell(cell, level).cut : [];
      if (cut.length && !isBehind(cut[0])) rings.push(...segmentsOf(cut.map(project)));
    }
  }
  Object.assign(context, { lineWidth: 0.8, lineJoin: "bevel" });
  for (const { pixels, shade } of faces.sort((a, b) => b.depth - a.depth)) {
    context.beginPath();
    for (const [x, y] of pixels) context.lineTo(x, y);
    context.closePath();
    context.fillStyle = context.strokeStyle = shade; // the outline closes the seams
    context.fill();
    context.stroke();
  }
  paint(
    context,
    [{ mode: "lines", line: { color: contours.z.color, width: 0.9 }, pixels: rings }],
    { zoom: 1 },
  );
}

/** The floor counts as under the surface, also where the two touch. */
const sunk = ([x, y, z]) => [x, y, z || -3 * THICKNESS];

/** The floor and the three axes, on the edges of the box where they can be read. */
export function boxMarks({ scene, font, paper_bgcolor: halo }, space) {
  const { project, isBehind, toEye, scales, bounds, area } = space;
  const [nearX, nearY] = toEye.map((each) => Number(each > 0));
  const sides = [
    [nearX, 1 - nearY],
    [1 - nearX, nearY],
  ];
  const [postX, postY] = sides.sort((a, b) => project([...a, 0])[0] - project([...b, 0])[0])[0];
  const edges = [(at) => [at, nearY, 0], (at) => [nearX, at, 0], (at) => [postX, postY, at]];
  const seen = (from, to) => [
    ...Array.from({ length: 41 }, (_, k) => between(from, to, k / 40)).map((at) =>
      isBehind(sunk(at)) ? null : project(at),
    ),
    null,
  ];
  const [grid, frame, words] = [[], [], []];
  const middle = project([0.5, 0.5, 0]);
  [scene.xaxis, scene.yaxis, scene.zaxis].forEach((axis, k) => {
    const [from, to] = [0, 1].map((at) => project(edges[k](at)));
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    let away = [(to[1] - from[1]) / length, (from[0] - to[0]) / length];
    if (k === 2) away = [-1, 0];
    else if (away[0] * (from[0] - middle[0]) + away[1] * (from[1] - middle[1]) < 0)
      away = away.map((each) => -each);
    /** Writes beside the edge, unless it would be cut off or meet other words. */
    function write(text, textfont, at, gap) {
      const halves = [widthOf(text, textfont.size) / 2, textfont.size / 2];
      const pixel = halves.map((half, i) => project(edges[k](at))[i] + away[i] * (gap + half));
      const isFree = (i) => pixel[i] > halves[i] && pixel[i] < area[2 + i] - halves[i];
      const meets = ({ box }) =>
        [0, 1].every((i) => Math.abs(box[i] - pixel[i]) < box[2 + i] + halves[i] + 1);
      const own = { ...textfont, size: textfont.size / space.zoom };
      if (isFree(0) && isFree(1) && !words.some(meets))
        words.push({
          mode: "text",
          text: [text],
          textfont: own,
          halo,
          pixels: [pixel],
          box: [...pixel, ...halves],
        });
      return 2 * Math.abs(away[0] * halves[0]) + 2 * Math.abs(away[1] * halves[1]);
    }
    frame.push(...seen(edges[k](0), edges[k](1)));
    if (k < 2)
      grid.push(
        ...seen(
          k ? [1 - nearX, 0, 0] : [0, 1 - nearY, 0],
          k ? [1 - nearX, 1, 0] : [1, 1 - nearY, 0],
        ),
      );
    if (length < 20) return; // seen end on
    let widest = 0;
    for (const [value, text] of ticksOf(axis, bounds[k])) {
      const at = scales[k].toUnit(value);
      widest = Math.max(widest, write(text, axis.tickfont, at, 5));
      if (k < 2) grid.push(...seen(k ? [0, at, 0] : [at, 0, 0], k ? [1, at, 0] : [at, 1, 0]));
    }
    write(unescaped(axis.title.text), { ...font, ...axis.title.font }, 0.5, 9 + widest);
  });
  const line = (color, pixels) => ({ mode: "lines", line: { color, width: 1 }, pixels });
  return [line(scene.xaxis.gridcolor, grid), line(scene.xaxis.linecolor, frame), ...words];
}
