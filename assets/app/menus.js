// The menus of problems, courses and planes, and the penalties' sliders.
import { all, byId, delegate, on, setValue } from "../player/dom.js";
import { state } from "../player/store.js";
import { locate } from "../player/track.js";
import { ask, isBusy } from "./session.js";

const TYPED = ["function", "model"]; // problems that are also the name of their box

let dragged = null;

function showMenus() {
  if (!state.controls) return;
  for (const menu of all("[data-action]")) setValue(menu, state.controls[menu.dataset.action]);
}

/** Own and edited data is always on offer. */
function offerData() {
  const menu = byId("set-data");
  for (const option of all("[data-builtin]", menu)) {
    const isOffered = state.controls.data.includes(option.value);
    const isLeftOut = !isOffered && option.value !== state.values.data;
    if (option.hidden !== isLeftOut) option.hidden = option.disabled = isLeftOut;
  }
}

function offerPlanes() {
  const menu = byId("set-plane");
  const planes = state.parts.contour?.planes;
  if (!planes || menu.planes === planes) return;
  menu.planes = planes;
  menu.replaceChildren(menu.options[0], ...planes.map(([value, text]) => new Option(text, value)));
  menu.value = state.values.plane;
}

function showSliders() {
  for (const slider of all("[data-slides]")) {
    const name = slider.dataset.slides;
    if (slider === dragged) continue;
    slider.stops = state.controls.stops[name];
    slider.hidden = !slider.stops;
    if (slider.hidden) continue;
    const { index, part } = locate(slider.stops.map(Math.log), Math.log(state.values[name]));
    slider.max = slider.stops.length - 1;
    slider.value = Math.round(index + part);
    slider.setAttribute("aria-valuetext", state.values[name]);
  }
}

on("answer", () => {
  if (!state.controls) return;
  for (const part of all("[data-in-play]"))
    part.classList.toggle("in-play", state.controls.in_play.includes(part.dataset.inPlay));
  showMenus();
  offerData();
  offerPlanes();
  showSliders();
});

delegate("change", "[data-action]", async (menu) => {
  const name = menu.value;
  await ask({ action: menu.dataset.action, name });
  if (!isBusy()) showMenus();
  if (TYPED.includes(name) && menu.isPointedAt) byId(`set-${name}`).select();
});
// Arrow keys pass through a closed menu's entries, and must not lose the focus on the way.
delegate("pointerdown", "[data-action]", (menu) => (menu.isPointedAt = true));
delegate("keydown", "[data-action]", (menu) => (menu.isPointedAt = false));

delegate("input", "[data-slides]", async (slider) => {
  const text = slider.stops[slider.value];
  dragged = slider;
  await ask({ [slider.dataset.slides]: text });
  if (slider.stops[slider.value] !== text) return;
  dragged = null;
  showSliders();
});
