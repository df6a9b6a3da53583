// Where a grid of heights is 0, and the regions on either side of that.
import { cutCell } from "./clipping.js";

/** Joins segments that share an end into lines, with null after each, so that dashes run on. */
function chained(segments) {
  const keyOf = ([x, y]) => Math.round(x * 1e5) * 1e7 + Math.round(y * 1e5);
  const touching = new Map();
  for (const segment of segments)
    for (const key of segment.map(keyOf))
      touching.set(key, [...(touching.get(key) ?? []), segment]);
  const left = new Set(segments);
  function onwardFrom(point) {
    const line = [];
    for (let next; (next = touching.get(keyOf(point)).find((each) => left.has(each)));) {
      left.delete(next);
      line.push((point = next[Number(keyOf(next[0]) === keyOf(point))]));
    }
    return line;
  }
  return segments.flatMap((segment) => {
    if (!left.delete(segment)) return [];
    const [from, to] = segment;
    return [...onwardFrom(from).reverse(), from, to, ...onwardFrom(to), null];
  });
}

/** All in columns and rows of the grid, which has `side` places each way. */
export function boundaryOf(heights, side) {
  const segments = [];
  const regions = [[], []]; // at or under 0, and over it
  const corner = (column, row) => [column, row, heights[row * side + column]];
  const isOver = (column, row) => Number(heights[row * side + column] > 0);
  for (let row = 0; row < side - 1; row++) {
    let start = 0; // of a stretch of whole cells, which is drawn as one
    for (let column = 0; column < side; column++) {
      const over = isOver(column, row);
      const isEnd = column === side - 1;
      const others =
        isOver(column + 1, row) + isOver(column, row + 1) + isOver(column + 1, row + 1);
      if (!isEnd && others === 3 * over) continue;
      const stretch = [[start, row], [column, row], [column, row + 1], [start, row + 1], null];
      if (column > start) regions[over].push(...stretch);
      start = column + 1;
      if (isEnd) continue;
      const cell = [
        corner(column, row),
        corner(start, row),
        corner(start, row + 1),
        corner(column, row + 1),
      ];
      const { under, cut } = cutCell(cell, 0);
      regions[0].push(...under, null);
      regions[1].push(
        ...cutCell(
          cell.map(([x, y, z]) => [x, y, -z]),
          0,
        ).under,
        null,
      );
      for (let i = 0; i < cut.length; i += 2) segments.push(cut.slice(i, i + 2));
    }
  }
  return { line: chained(segments), regions };
}
