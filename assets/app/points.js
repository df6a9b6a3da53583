// Adding, moving and deleting points, on the plot or by keyboard, with undo.
import { byId, element, emit, on } from "../player/dom.js";
import { toPixel } from "../player/format.js";
import { pointsOf } from "../player/painter.js";
import { panels } from "../player/player.js";
import { state } from "../player/store.js";
import { markStyles } from "../player/theme.js";
import { onDrag } from "./dragging.js";
import { ask, has, isBusy, session } from "./session.js";
import { edits } from "./shelf.js";

const REACH = 14; // pixels
const { fit } = panels;
const chooser = byId("point-number");
let dragged = null;

const isEditing = () => state.values.tool === "points" && has("editable");
const points = () => pointsOf(state.parts.fit.data[0]);

/** A point is named by its place, which stays true while earlier edits wait for their replies. */
const from = ([x, y]) => ({ from_x: String(x), from_y: String(y) });

/** All but the first move of a drag `continues` it, so that one undo takes it back. */
async function edit(change, continues = false) {
  const { errors } = await ask({ action: "point", ...change }, { continues });
  if (!Object.keys(errors).length && !change.from_x) choose(points().length - 1);
}

async function undo() {
  if (isBusy()) await ask(); // the edit to undo may still be on its way
  if (edits().length) ask(edits().pop());
}

function choose(index) {
  chooser.selectedIndex = index;
  [byId("point-x").value, byId("point-y").value] = points()[index];
  emit("redraw");
}

function nearest({ pixel }) {
  const { toPixel: project } = fit.space();
  const distances = points().map((point) =>
    Math.hypot(...project(point).map((each, axis) => each - pixel[axis])),
  );
  const least = Math.min(...distances);
  return least <= REACH ? distances.indexOf(least) : null;
}

const typed = () => ({ x: byId("point-x").value, y: byId("point-y").value });
const chosen = () => from(points()[chooser.selectedIndex]);

chooser.onchange = () => choose(chooser.selectedIndex);
byId("point-add").onclick = () => edit(typed());
byId("point-move").onclick = () => edit({ ...chosen(), ...typed() });
byId("point-delete").onclick = () => edit(chosen());
byId("point-undo").onclick = undo;
document.addEventListener("keydown", (event) => {
  const isElsewhere = event.target.matches("input[type=text], textarea");
  if (!isEditing() || isElsewhere || document.querySelector("dialog[open]")) return;
  if (event.key === "z" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault(); // or the browser undoes the last typing too
    undo();
  }
  if (event.key === "Delete") edit(chosen());
});

let listed = null;
on("answer", () => {
  fit?.view.classList.toggle("editing", isEditing());
  // The axes hold still while points are edited, so that it is the bowl that moves.
  session.extras.hold = isEditing() ? state.boxes : null;
  if (!isEditing() || listed === state.parts.fit.key) return;
  listed = state.parts.fit.key;
  const [index, count] = [Math.max(chooser.selectedIndex, 0), points().length];
  if (chooser.length !== count)
    chooser.replaceChildren(...points().map((_, i) => element("option", {}, String(i + 1))));
  choose(Math.min(index, count - 1));
});

if (fit) {
  fit.overlays.push(() => {
    const point = isEditing() && (dragged ?? points()[chooser.selectedIndex]);
    return point ? [{ ...markStyles().chosen, points: [point] }] : [];
  });
  onDrag(fit, isEditing, (pressed) => {
    const index = nearest(pressed);
    const { bounds } = fit.space();
    let place = points()[index];
    let moves = 0;
    if (index !== null) choose(index);
    return ({ point }, isMoving) => {
      const [x, y] = point.map((value, axis) => toPixel(value, bounds[axis]));
      dragged = isMoving ? point : null;
      emit("redraw");
      if (index === null && !isMoving) edit({ x, y });
      if (index === null || !(isMoving || moves)) return;
      edit({ ...from(place), x, y }, moves++ > 0);
      place = [x, y];
    };
  });
  fit.view.addEventListener("contextmenu", (event) => {
    const place = isEditing() && fit.locate(event);
    const index = place ? nearest(place) : null;
    if (index === null) return;
    event.preventDefault();
    edit(from(points()[index]));
  });
}
