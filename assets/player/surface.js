// The 3D figure. Plotly is slow to build and to turn it, so a sketch does both meanwhile.
import { cameraOr, keepCamera, panned, seenFrom, turned } from "./camera.js";
import { debounce, element, emit, IS_FRAMED } from "./dom.js";
import { buildLayout } from "./layout.js";
import { memo } from "./memo.js";
import { paint } from "./painter.js";
import { Panel } from "./panel.js";
import { boxMarks, heightsOf, hiddenBy, paintRelief } from "./relief.js";
import { deepSpace, setAwake } from "./spaces.js";
import { setLocal, state } from "./store.js";

const RELEASE_AFTER = 1500; // milliseconds
const WIDEST = 2; // the box, against its depth
const ROOM = { left: 56, right: 48, top: 8, bottom: 34 }; // pixels around the box, for its axes

function hasWebGL() {
  const context = element("canvas").getContext("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}

/** Sizes and centres the box so that, from the usual camera, the surface fills the figure. */
function fitBox(layout, heights, alsoInView, zoom) {
  const { scene, width, height } = layout;
  const outline = [0, 1].flatMap((x) => [0, 1].map((y) => [x, y, 0]));
  outline.push(...alsoInView.map(deepSpace(layout).toUnit));
  heights.forEach((row, r) =>
    row.forEach((z, c) => {
      if (z <= 1.05 && !(r % 2) && !(c % 2))
        outline.push([c / (row.length - 1), r / (heights.length - 1), z]);
    }),
  );
  const [left, right, top, bottom] = Object.values(ROOM).map((length) => length * zoom);
  const room = [Math.max(width - left - right, 40), Math.max(height - top - bottom, 40)];
  const extent = () => {
    const pixels = outline.map(deepSpace(layout).project);
    const ends = (axis) =>
      [Math.min, Math.max].map((pick) => pick(...pixels.map((at) => at[axis])));
    return [ends(0), ends(1)];
  };
  const fits = () => extent().map(([low, high], axis) => room[axis] / (high - low));
  const box = scene.aspectratio;
  const [across, away] = box.x > box.y ? "xy" : "yx";
  for (let round = 0; round < 3; round++) {
    const [wider, higher] = fits();
    box[across] = Math.min(Math.max((box[across] * wider) / higher, box[away]), WIDEST * box[away]);
  }
  const factor = Math.min(...fits());
  for (const axis of "xyz") box[axis] *= factor;
  const [[x0, x1], [y0, y1]] = extent();
  const off = [x0 + x1 - 2 * left - room[0], 2 * top + room[1] - y0 - y1];
  Object.assign(scene.camera, panned(scene.camera, ...off.map((twice) => twice / height)));
}

const fitted = memo((panel) => {
  const layout = buildLayout(panel.figure, panel.size, panel.zoom);
  const heights = heightsOf(panel.figure.data[0], layout.scene.zaxis.range);
  fitBox(layout, heights, panel.figure.in_view, panel.zoom);
  return { layout, heights };
});
const axesIn = memo((space, layout) => boxMarks(layout, space));

/** The axes are painted once, under the marks. Labels still keep off their words. */
const wordsOfAxes = memo((axes) =>
  axes.filter(({ box }) => box).map((mark) => ({ ...mark, mode: "", isStill: true })),
);

export class SurfacePanel extends Panel {
  isSlow = true;
  isInView = false;

  constructor() {
    super("surface");
    this.layers.unshift((space) => wordsOfAxes(axesIn(space, this.layout)));
    // A browser allows few WebGL scenes, and a course page may have many embeds.
    const release = debounce(() => {
      if (this.isInView || !this.plot.data) return;
      setAwake(this.plot, true);
      Plotly.purge(this.plot);
      this.plotted = null;
      emit("redraw");
    }, RELEASE_AFTER);
    new IntersectionObserver((entries) => {
      this.isInView = entries.at(-1).isIntersecting;
      if (this.isInView) emit("redraw");
      else if (IS_FRAMED) release();
    }).observe(this.view);
    this.addGestures();
  }

  get moved() {
    return state.values.camera;
  }

  buildLayout() {
    const { layout } = fitted(this, this.content);
    return { ...layout, scene: seenFrom(this.camera, layout.scene) };
  }

  /** Only the surface. The axes are on the canvas, where their words stay upright and whole. */
  plotlyFigure() {
    const layout = structuredClone(this.buildLayout());
    for (const axis of "xyz") layout.scene[`${axis}axis`].visible = false;
    Object.assign(layout.scene, { dragmode: false, hovermode: false });
    return { data: structuredClone(this.data.slice(0, 1)), layout };
  }

  get canPlot() {
    return super.canPlot && this.isInView && this.hasWebGL !== false;
  }

  async render() {
    if (!(this.hasWebGL ??= hasWebGL())) return;
    setAwake(this.plot, true);
    await super.render();
    setAwake(this.plot, false);
  }

  listen() {}

  /** Its sketch takes the longest, so the first picture does not wait for it. */
  draw(cursor) {
    if (this.hasWaited) return super.draw(cursor);
    this.hasWaited = true;
    emit("redraw");
  }

  addGestures() {
    let last = null;
    const listen = (type, handle, options) => this.view.addEventListener(type, handle, options);
    listen("pointerdown", (event) => {
      last = event;
      this.view.setPointerCapture(event.pointerId);
    });
    listen("lostpointercapture", () => (last = null));
    listen("pointermove", (event) => {
      if (last?.pointerId !== event.pointerId || !this.layout) return;
      const [left, down] = [last.clientX - event.clientX, event.clientY - last.clientY];
      const pans = event.buttons > 1 || event.shiftKey || event.ctrlKey;
      if (pans)
        keepCamera(panned(this.camera, (2 * left) / this.size[1], (2 * down) / this.size[1]));
      else if (left || down) this.move(left / 12, down / 12, 1);
      last = event;
    });
    listen("contextmenu", (event) => event.preventDefault());
    listen("dblclick", () => this.reset());
    if (IS_FRAMED) return;
    const wheel = (event) => {
      event.preventDefault();
      event.stopPropagation();
      const pixels = event.deltaMode ? 30 : 1;
      if (this.layout)
        this.move((pixels * event.deltaX) / 40, 0, Math.exp((-pixels * event.deltaY) / 900));
    };
    listen("wheel", wheel, { capture: true, passive: false });
  }

  get camera() {
    return cameraOr(fitted(this, this.content).layout.scene.camera);
  }

  reset() {
    setLocal("camera", "");
  }

  /** Turns about the centre by tenths of a radian, and zooms by a factor. */
  move(right, up, closer) {
    keepCamera(turned(this.camera, right / 10, up / 10, closer));
  }

  frame() {
    return null;
  }

  makeSpace() {
    const space = deepSpace(this.layout);
    const { heights } = fitted(this, this.content);
    // Rounding can put a converged J just under the floor of the box.
    const floors = [-Infinity, -Infinity, space.bounds[2][0]];
    return { ...space, heights, floors, isBehind: hiddenBy(heights, space.toEye) };
  }

  paintSketch(context, space) {
    context.fillStyle = this.layout.paper_bgcolor;
    context.fillRect(0, 0, ...this.size);
    paintRelief(context, this.data[0], space);
    this.paintOverPlot(context, space);
  }

  paintOverPlot(context, space) {
    paint(context, axesIn(space, this.layout), space);
  }
}
