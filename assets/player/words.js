// Shows the controls that apply to the view, and the words that Python wrote for it.
import { all, on, setText } from "./dom.js";
import { state } from "./store.js";

let shown = null;

on("scene", () => {
  // The slider changes the run alone.
  if (shown === state.says) return;
  shown = state.says;
  document.documentElement.classList.add("has-scene");
  const has = (trait) => state.traits.includes(trait);
  for (const part of all("[data-when]")) part.toggleAttribute("hidden", !has(part.dataset.when));
  for (const part of all("[data-unless]")) part.toggleAttribute("hidden", has(part.dataset.unless));
  for (const part of all("[data-says]")) setText(part, state.says[part.dataset.says]);
  for (const box of all("#set-theta2")) box.placeholder = state.says["other-starts"];
  for (const part of all("[data-typeset]")) {
    const html = state.typeset[part.dataset.typeset];
    if (part.shown !== html) part.innerHTML = part.shown = html;
  }
});
