// One 2D figure: Plotly draws what stands still, and a canvas over it draws what moves.
import { byId, element, emit, IS_FRAMED } from "./dom.js";
import { addHover } from "./hover.js";
import { boldnessFor, buildLayout, enlarged, zoomFor } from "./layout.js";
import { boundsOfPaths, loupeIn, loupeMarks, paintLoupe } from "./loupe.js";
import { figureMarks, isShown } from "./marks.js";
import { memo } from "./memo.js";
import { paint } from "./painter.js";
import { forPlotly, marksAt, pictureAtEnd, pictureOf, toPaint } from "./picture.js";
import { plotSoon } from "./plotting.js";
import { paintSketch } from "./sketch.js";
import { drawnFrame, flatSpace, plannedFrame } from "./spaces.js";
import { isOn, runs, state } from "./store.js";
import { isDark, painted } from "./theme.js";
import { figureOf, setZoom, zoomOf } from "./views.js";

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  showTips: false,
  doubleClick: false,
};

/** Sizes a canvas for this screen, and clears it. */
function freshContext(canvas, size) {
  const [width, height] = size.map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, ...size);
  return context;
}

const spaceOf = memo((panel) => ({
  ...panel.makeSpace(),
  zoom: panel.zoom,
  boldness: boldnessFor(panel.size),
}));

export class Panel {
  frameOfLoupe = (space) => (this.loupe(space) ? loupeMarks(this.loupe(space)) : []);

  /** Functions of a space and a cursor, each of which gives marks. */
  layers = [
    (space, cursor) => figureMarks(this.figure, this.data, space, cursor),
    this.frameOfLoupe,
  ];

  /** The same for tools, whose marks may change at any time, and so are never kept. */
  overlays = [];

  constructor(name) {
    this.name = name;
    this.box = byId(name);
    this.view = this.box.querySelector(".view");
    this.plot = this.box.querySelector(".plot");
    this.canvas = this.box.querySelector(".marks");
    this.sketch = element("canvas", { className: "sketch", ariaHidden: "true" });
    this.canvas.before(this.sketch);
    this.size = [this.view.clientWidth, this.view.clientHeight];
    new ResizeObserver(() => {
      this.size = [this.view.clientWidth, this.view.clientHeight];
      emit("redraw");
    }).observe(this.view);
    // Plotly would take a swipe, and in a frame the wheel too, from the page's scrolling.
    for (const type of ["touchstart", "touchmove", "touchend", ...(IS_FRAMED ? ["wheel"] : [])])
      this.view.addEventListener(type, (event) => event.stopPropagation(), {
        capture: true,
        passive: true,
      });
    addHover(this);
  }

  get figure() {
    return figureOf(this.name);
  }

  /** How much larger than usual its type and marks are. */
  get zoom() {
    return zoomFor(this.size);
  }

  /** How the user has moved the view, if at all. */
  get moved() {
    return zoomOf(this.name);
  }

  get canPlot() {
    return Boolean(window.Plotly && this.figure) && this.size.every(Boolean);
  }

  get isPlotted() {
    return this.plotted === this.version;
  }

  buildLayout() {
    return buildLayout(this.figure, this.size, this.zoom, this.moved);
  }

  /** A zoom belongs to the axes that it was made on. */
  dropStaleZoom() {
    const { xaxis, yaxis } = buildLayout(state.parts[this.name] ?? this.figure, [], 1);
    const [axes, zoom] = [
      [xaxis?.range, yaxis?.range, this.switches].join(),
      String(zoomOf(this.name)),
    ];
    if (this.last && axes !== this.last.axes && zoom === this.last.zoom) setZoom(this.name, null);
    this.last = { axes, zoom };
  }

  /** Brings the layout up to date, if anything that stands still has changed. */
  update() {
    const { key, data, switches = {} } = this.figure;
    this.switches = Object.keys(switches).map(isOn);
    const content = [key, this.switches, data.map(isShown), this.size, this.zoom, isDark()].join();
    if ([content, this.moved].join() === this.version) return;
    this.dropStaleZoom();
    if (content !== this.content) this.data = painted(data.filter(isShown));
    Object.assign(this, { content, version: [content, this.moved].join() });
    this.layout = this.buildLayout();
    const reset = this.box.querySelector("[data-reset]");
    if (reset) reset.hidden = !this.moved;
  }

  plotlyFigure() {
    return {
      data: enlarged(structuredClone(this.data), boldnessFor(this.size)),
      layout: this.buildLayout(),
    };
  }

  async render() {
    if (!this.canPlot) return;
    this.update();
    if (this.isPlotted) return;
    const [isFirst, version] = [!this.plot.data, this.version];
    const config = { ...CONFIG, scrollZoom: this.name === "contour" };
    const done = Plotly.react(this.plot, { ...this.plotlyFigure(), config });
    if (isFirst) this.listen();
    await done;
    this.plotted = version;
    emit("redraw");
  }

  listen() {
    this.plot.on("plotly_relayouting", () => emit("redraw"));
    this.plot.on("plotly_doubleclick", () => this.reset());
    this.plot.on("plotly_relayout", () =>
      setZoom(this.name, flatSpace(drawnFrame(this.plot)).bounds),
    );
  }

  reset() {
    setZoom(this.name, null);
  }

  zoomOnPath() {
    const { axes, area } = plannedFrame(buildLayout(this.figure, this.size, this.zoom));
    setZoom(this.name, boundsOfPaths(runs(), this.figure, flatSpace({ axes, area }).bounds));
  }

  /** Pans by tenths of the view, and zooms by a factor. */
  move(right, up, closer) {
    this.update();
    const ends = ({ toValue }, axis) =>
      [-1, 1].map((side) => toValue(0.5 + [right, up][axis] / 10 + side / 2 / closer));
    setZoom(this.name, this.space().scales.map(ends));
  }

  frame() {
    return this.isPlotted ? drawnFrame(this.plot) : plannedFrame(this.layout);
  }

  makeSpace() {
    const floors = ["log_x", "log_y"].map(
      (name) => (isOn(name) && this.figure.floors?.[name]) || -Infinity,
    );
    return { ...flatSpace(this.frame()), floors };
  }

  /** The same object for as long as the figure stands still, so that work on it can be kept. */
  space() {
    return spaceOf(this, this.version, JSON.stringify(this.frame()));
  }

  loupe(space) {
    return this.moved ? null : loupeIn(space, this.figure, state.run);
  }

  /** Where a pointer event is, in pixels and in the figure's coordinates. Null off the axes. */
  locate(event, isClamped = false) {
    if (!this.layout || !this.figure) return null;
    const { left, top } = this.view.getBoundingClientRect();
    const { area, toPoint } = this.space();
    const raw = [event.clientX - left, event.clientY - top];
    const pixel = raw.map((each, axis) =>
      Math.min(Math.max(each, area[axis] + 1), area[axis] + area[axis + 2] - 1),
    );
    const isOnAxes = pixel.every((each, axis) => each === raw[axis]);
    return isOnAxes || isClamped ? { pixel, point: toPoint(pixel) } : null;
  }

  /** The whole figure at one moment, for Plotly to make a file of. It has no magnifier. */
  still(cursor) {
    const { data, layout } = this.plotlyFigure();
    const space = this.space();
    const layers = [...this.layers, ...this.overlays].filter((each) => each !== this.frameOfLoupe);
    const picture = pictureOf(marksAt(layers, space, cursor), space);
    const marks = forPlotly(toPaint(picture, cursor), space);
    return {
      data: [...data, ...marks.data],
      layout: { ...layout, annotations: marks.annotations },
    };
  }

  paintSketch(context, space) {
    paintSketch(context, this.data, this.layout, space);
  }

  pictureAtEnd(space = this.space()) {
    return pictureAtEnd(this.layers, space);
  }

  /** Labels would jump about during playback, so there they keep the places that suit its end. */
  pictureAt(cursor, space) {
    const added = marksAt(this.overlays, space, cursor);
    if (cursor.at === Infinity && !added.length) return this.pictureAtEnd(space);
    const marks = [...marksAt(this.layers, space, cursor), ...added];
    return cursor.glides ? { ...this.pictureAtEnd(space), marks } : pictureOf(marks, space);
  }

  /** Between two iterations the marks glide, in a GIF as in playback. */
  paintMarks(context, { at, glides = at % 1 > 0 }) {
    const cursor = { at, glides };
    const space = this.space();
    paint(context, toPaint(this.pictureAt(cursor, space), cursor), space);
    const loupe = this.loupe(space);
    if (loupe) paintLoupe(context, loupe, this.figure, this.data, cursor);
  }

  /** The sketch, or once Plotly has caught up, whatever stands still that it does not draw. */
  drawStill() {
    const wanted = `${this.isPlotted} ${this.version}`;
    if (this.sketched === wanted) return;
    this.sketched = wanted;
    const painter = this.isPlotted ? this.paintOverPlot : this.paintSketch;
    this.sketch.hidden = !painter;
    this.sketch.classList.toggle("stands-in", !this.isPlotted);
    painter?.call(this, freshContext(this.sketch, this.size), this.space());
  }

  draw(cursor) {
    this.isDrawn = Boolean(this.figure) && this.size.every(Boolean);
    if (!this.isDrawn) return;
    this.update();
    this.drawStill();
    if (!this.isPlotted && this.canPlot) plotSoon(this);
    this.paintMarks(freshContext(this.canvas, this.size), cursor);
  }
}
