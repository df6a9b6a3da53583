// On the contours: hover to see a point's curve on the data, and click or drag to start there.
import { emit } from "../player/dom.js";
import { curveOf } from "../player/film.js";
import { toPixel } from "../player/format.js";
import { panels } from "../player/player.js";
import { state } from "../player/store.js";
import { markStyles } from "../player/theme.js";
import { rowsOf, weightedSum } from "../player/track.js";
import { onDrag } from "./dragging.js";
import { ask } from "./session.js";

const { fit, contour } = panels;
let pointed = null;

function pointAt(place) {
  pointed = place?.point;
  emit("redraw");
}

fit.overlays.push((space) => {
  const [{ film }, probe] = [fit.figure, contour.figure?.probe];
  if (!pointed || !probe || !film.basis || film.shape !== "curve") return [];
  const heights = weightedSum(rowsOf(film.basis), weightedSum(probe, [1, ...pointed]));
  return [{ ...markStyles().probe, points: curveOf(film, heights, space), isClear: true }];
});

contour.view.addEventListener("pointermove", (event) => pointAt(contour.locate(event)));
contour.view.addEventListener("pointerleave", () => pointAt(null));
onDrag(
  contour,
  () => contour.figure?.starts.length > 0,
  () => {
    const { bounds } = contour.space();
    const { starts } = contour.figure;
    return ({ point }) => {
      const start = starts.map((setting, axis) => [setting, toPixel(point[axis], bounds[axis])]);
      ask(Object.fromEntries(start), { extras: { hold: state.boxes } });
    };
  },
);
