// The α map: the outcome at every stop of the slider, with the current α marked.
import { byId, on, setText } from "../player/dom.js";
import { onTap } from "../player/gestures.js";
import { Panel } from "../player/panel.js";
import { nearestStop, slideTo } from "../player/slider.js";
import { currentSweep, hidesAnswers, state } from "../player/store.js";
import { markStyles } from "../player/theme.js";

class MapPanel extends Panel {
  get figure() {
    const sweep = currentSweep();
    return sweep?.map && !hidesAnswers() && { ...sweep.map, key: sweep.key };
  }

  get zoom() {
    return Math.max(this.size[0] / 320, 0.9);
  }

  get moved() {
    return null;
  }

  paintSketch() {}
}

const map = new MapPanel("map");
map.overlays.push(({ bounds: [[low, high], ys] }) => {
  const alpha = Math.min(Math.max(Number(state.run.alpha), low), high);
  return [{ ...markStyles().runs[0].path, points: ys.map((y) => [alpha, y]) }];
});
onTap(map, ({ point: [alpha] }) => slideTo(nearestStop(alpha)));

on("frame", (cursor) => {
  if (state.values.tool !== "map") return;
  map.draw(cursor);
  map.view.classList.toggle("stale", !map.figure);
  const missing = hidesAnswers()
    ? "Hidden until you reveal the answers."
    : currentSweep()
      ? "This run is too long to repeat for many learning rates."
      : "Working it out…";
  setText(byId("map-about"), map.figure ? map.figure.about : missing);
});
