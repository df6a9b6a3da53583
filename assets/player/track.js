// Unpacks the frames of a run, as gdviz/render/figures/packing.py packed them.

export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

const unpacked = new WeakMap();

/** The rows of a packed table. */
export function rowsOf(table) {
  if (!unpacked.has(table)) {
    const { rows, length } = table;
    const planes = bytesOf(table.bytes);
    const total = rows * length;
    const size = planes.length / total;
    // Typed arrays have the lowest byte first, on every machine that runs a browser.
    const bytes = new Uint8Array(8 * total);
    for (let plane = 0; plane < size; plane++)
      for (let i = 0; i < total; i++) bytes[8 * i + 7 - plane] = planes[plane * total + i];
    const numbers = new Float64Array(bytes.buffer);
    const row = (_, index) => numbers.subarray(index * length, (index + 1) * length);
    unpacked.set(table, Array.from({ length: rows }, row));
  }
  return unpacked.get(table);
}

/** The run's columns by name: iteration, pace, cost, theta0, theta1 and so on. */
export function framesOf(run) {
  if (!unpacked.has(run)) {
    const named = rowsOf(run.frames).map((column, index) => [run.columns[index], column]);
    unpacked.set(run, Object.fromEntries(named));
  }
  return unpacked.get(run);
}

export function weightedSum(rows, weights) {
  const sum = new Float64Array(rows[0].length);
  rows.forEach((row, k) => {
    for (let i = 0; i < sum.length; i++) sum[i] += weights[k] * row[i];
  });
  return sum;
}

/** A figure asks for a column by its name, or for a blend of several. */
export function columnOf(run, wanted) {
  const frames = framesOf(run);
  if (!wanted.names) return frames[wanted];
  const columns = wanted.names.map((name) => frames[name]);
  return weightedSum(columns, wanted.weights).map((value) => value + wanted.offset);
}

/** The last index whose value is not above this one, and how far on it is towards the next. */
export function locate(sorted, value) {
  let index = 0;
  for (let high = sorted.length - 1; index < high;) {
    const middle = (index + high + 1) >> 1;
    if (sorted[middle] <= value) index = middle;
    else high = middle - 1;
  }
  const gap = sorted[index + 1] - sorted[index];
  return { index, part: gap > 0 ? Math.max((value - sorted[index]) / gap, 0) : 0 };
}

export const valueAt = (column, { index, part }) =>
  part ? column[index] + part * (column[index + 1] - column[index]) : column[index];
