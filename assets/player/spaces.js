// From a figure's coordinates to pixels, by way of units: 0 to 1 along each axis.
// Every use of Plotly's private state is in this file.

function scaleOf({ range: [low, high], type }) {
  const isLog = type === "log";
  const back = (place) => (isLog ? 10 ** place : place);
  return {
    bounds: [back(low), back(high)].sort((a, b) => a - b),
    toUnit: (value) => ((isLog ? Math.log10(value) : value) - low) / (high - low),
    toValue: (unit) => back(low + unit * (high - low)),
  };
}

function spaceOf(axes, area, project) {
  const scales = axes.map(scaleOf);
  const toUnit = (point) => scales.map((scale, axis) => scale.toUnit(point[axis]));
  return {
    area,
    scales,
    bounds: scales.map(({ bounds }) => bounds),
    toUnit,
    project,
    toPixel: (point) => project(toUnit(point)),
  };
}

/** The axes and their area as Plotly drew them, which follows a drag as it happens. */
export function drawnFrame({ _fullLayout: { xaxis, yaxis, _size } }) {
  const axes = [xaxis, yaxis].map(({ range, type }) => ({ range: [...range], type }));
  return { axes, area: [_size.l, _size.t, _size.w, _size.h] };
}

/** The same, as a layout says that Plotly will draw them. */
export const plannedFrame = ({ xaxis, yaxis, margin: { l, r, t, b }, width, height }) => ({
  axes: [xaxis, yaxis].map(({ range, type = "linear" }) => ({ range, type })),
  area: [l, t, width - l - r, height - t - b],
});

/** Plotly's 3D scene polls at every frame for as long as it exists, unless it is put to sleep. */
export function setAwake(plot, isAwake) {
  const scene = plot._fullLayout?.scene?._scene?.glplot;
  if (!scene) return;
  if (!isAwake) scene.redraw();
  scene._stopped = !isAwake;
}

export function flatSpace({ axes, area }) {
  const [left, top, width, height] = area;
  const space = spaceOf(axes, area, (unit) => [
    left + unit[0] * width,
    top + (1 - unit[1]) * height,
  ]);
  const [across, up] = space.scales;
  const toPoint = ([x, y]) => [
    across.toValue((x - left) / width),
    up.toValue(1 - (y - top) / height),
  ];
  return { ...space, toPoint };
}

export const vector = ({ x, y, z }) => [x, y, z];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
const normalised = (a) => a.map((each) => each / Math.hypot(...a));

export function directionsOf({ eye, center }) {
  const ahead = normalised(vector(center).map((each, axis) => each - vector(eye)[axis]));
  const right = normalised(cross(ahead, [0, 0, 1]));
  return { ahead, right, up: cross(right, ahead) };
}

/** Plotly's orthographic camera, whose picture is 2 high, over a box of the scene's aspect ratio. */
export function deepSpace({ scene, width, height }) {
  const sizes = vector(scene.aspectratio);
  const center = vector(scene.camera.center);
  const { ahead, right, up } = directionsOf(scene.camera);
  /** The third number of a pixel is its depth. */
  function project(unit) {
    const seen = sizes.map((size, axis) => (unit[axis] - 0.5) * size - center[axis]);
    return [
      (width + height * dot(seen, right)) / 2,
      (height * (1 - dot(seen, up))) / 2,
      dot(seen, ahead),
    ];
  }
  const axes = [scene.xaxis, scene.yaxis, scene.zaxis];
  const toEye = normalised(ahead.map((each, axis) => -each / sizes[axis]));
  return { ...spaceOf(axes, [0, 0, width, height], project), toEye };
}
