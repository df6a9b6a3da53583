// Which figures and controls are on show: embed, Present, Predict first, and one figure enlarged.
import { all, byId, delegate, emit, on, setText } from "./dom.js";
import { memo } from "./memo.js";
import { hidesAnswers, setLocal, state } from "./store.js";

const FRAMING = ["embed", "present", "theme", "hide", "panels"];
const ANSWERS = "answers";
const board = document.querySelector(".figures");
const boxes = all(".figure", board);

let filling = null; // the name of the enlarged figure
let framed = "";

/** Until the first scene is here, the link is all that is known. */
const values = () => (state.run ? state.values : window.linked);
const listed = (name) => (values()[name] ?? "").split(",").filter(Boolean);
const applies = (name) => boxes.some(({ id }) => id === name) && !state.parts[name]?.absent;

const isPresenting = () => document.documentElement.classList.contains("present");

/** The figures on show, in order. If the problem has none of those asked for, all that it has. */
export function shownFigures() {
  if (filling && applies(filling)) return [filling];
  const chosen = listed("panels").filter(applies);
  return chosen.length ? chosen : boxes.map(({ id }) => id).filter(applies);
}

function frame() {
  if (!applies(filling)) filling = null;
  const { embed, present, theme, hide, tool, lesson } = values();
  const wanted = { embed, present, filling, theme, hide, tool, lesson, shown: shownFigures() };
  if (framed === JSON.stringify(wanted)) return;
  framed = JSON.stringify(wanted);
  window.frameAs(wanted);
  for (const box of boxes) {
    const place = wanted.shown.indexOf(box.id);
    box.hidden = place < 0;
    box.dataset.place = box.style.order = place;
    box.querySelector("[data-fill]").setAttribute("aria-pressed", box.id === filling);
  }
  board.dataset.count = wanted.shown.length;
  for (const box of all("[data-shows]")) box.checked = wanted.shown.includes(box.dataset.shows);
  byId("predict-first").checked = hidesAnswers();
  emit("redraw");
}

/** It runs only when a figure is new, which a move of α seldom brings. */
const showCaptions = memo(() => {
  for (const box of boxes) {
    const { title, options } = state.parts[box.id] ?? {};
    if (title) setText(byId(`${box.id}-title`), title);
    for (const chip of all("[data-option]", box))
      chip.toggleAttribute("hidden", !options?.includes(chip.dataset.option));
    document.querySelector(`[data-shows=${box.id}]`).parentNode.hidden = !applies(box.id);
  }
});

/** Where the host forbids full screen, the page still fills its frame. */
function takeScreen(isWanted) {
  if (isWanted && document.fullscreenEnabled)
    document.documentElement.requestFullscreen().catch(() => {});
  if (!isWanted && document.fullscreenElement) document.exitFullscreen();
}

function fill(name) {
  const left = byId(filling);
  filling = name;
  frame();
  if (!isPresenting()) takeScreen(Boolean(name));
  left?.scrollIntoView({ block: "nearest" });
}

function present(isWanted) {
  filling = null;
  setLocal("present", String(Number(isWanted)));
  takeScreen(isWanted);
  // So that Space plays, and does not press the button again.
  byId(isWanted ? "play" : "present")?.focus();
}

function conceal(isWanted) {
  const others = listed("hide").filter((name) => name !== ANSWERS);
  setLocal("hide", [...others, ...(isWanted ? [ANSWERS] : [])].join());
  emit(isWanted ? "conceal" : "reveal");
}

export const reveal = () => conceal(false);

function leave() {
  if (filling) fill(null);
  else if (isPresenting() && values().embed !== "1") present(false); // an embed has no way back in
}

delegate("click", "[data-fill]", (button) => fill(filling ? null : button.closest(".figure").id));
delegate("click", "#present", () => state.run && present(true));
delegate("click", "#leave", leave);
delegate("click", "#reveal", () => state.run && reveal());
delegate("change", "#predict-first", (box) => conceal(box.checked));
delegate("change", "[data-shows]", (box) => {
  const chosen = all("[data-shows]:checked").map(({ dataset }) => dataset.shows);
  if (!chosen.length) return (box.checked = true); // one figure has to stay
  filling = null;
  setLocal("panels", chosen.join());
});
document.addEventListener("fullscreenchange", () => document.fullscreenElement || leave());
document.addEventListener("keydown", ({ key, defaultPrevented }) => {
  if (key === "Escape" && !defaultPrevented && !document.querySelector("dialog[open]")) leave();
});

on("scene", () => {
  frame();
  showCaptions(board, ...boxes.map(({ id }) => state.parts[id]));
});
on("local", (name) => FRAMING.includes(name) && frame());
frame();
