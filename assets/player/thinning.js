// Leaves out the places of a line that a screen could not tell from a straight piece.
// Painting a line, and keeping labels off it, takes time for each of its corners.

export const UNSEEN = 0.2; // pixels

/**
 * The indexes to keep, so that at any other, each column is within `slack` of the straight piece
 * between those kept. A mark that moves along the pieces is thus also in the right place in time.
 */
export function bendsOf(columns, slack, isNeeded = () => false) {
  const count = columns[0].length;
  const kept = [0];
  // For each column, the slopes from the last one kept that pass close enough to all since.
  const [least, most] = [-Infinity, Infinity].map((end) => columns.map(() => end));
  for (let next = 2; next < count; next++) {
    const last = kept[kept.length - 1];
    const here = next - 1;
    let canSkip = !isNeeded(here);
    for (let k = 0; k < columns.length && canSkip; k++) {
      const column = columns[k];
      least[k] = Math.max(least[k], (column[here] - column[last] - slack) / (here - last));
      most[k] = Math.min(most[k], (column[here] - column[last] + slack) / (here - last));
      const slope = (column[next] - column[last]) / (next - last);
      canSkip = slope > least[k] && slope < most[k];
    }
    if (canSkip) continue;
    kept.push(here);
    least.fill(-Infinity);
    most.fill(Infinity);
  }
  return count > 1 ? [...kept, count - 1] : kept;
}

/** A run that bounces between two places draws one piece again and again. Once is enough. */
export function withoutRepeats(pixels) {
  const isSame = (a, b) => a && b && Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) < 3 * UNSEEN;
  const kept = [];
  for (const pixel of pixels) {
    const last = kept.length - 1;
    if (last > 1 && isSame(pixel, kept[last - 1]) && isSame(kept[last], kept[last - 2])) kept.pop();
    else kept.push(pixel);
  }
  return kept;
}
