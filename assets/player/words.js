// Shows the controls that apply to the view, and the words that Python wrote for it.
import { all, on, setText } from "./dom.js";
import { state } from "./store.js";

let shown = null;

on("scene", () => {
  // A new α seldom changes any of it.
  const wanted = JSON.stringify([state.says, state.traits, state.typeset]);
  if (shown === wanted) return;
  shown = wanted;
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
