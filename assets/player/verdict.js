// The words about the current run: verdict, remedies, and each figure's description.
import { all, byId, element, on, setText } from "./dom.js";
import { shownFigures } from "./framing.js";
import { labelOf, outcomeOf } from "./legend.js";
import { playhead } from "./playhead.js";
import { readoutAt } from "./readout.js";
import { currentSweep, hidesAnswers, state } from "./store.js";
import { letterOf } from "./theme.js";

let shownRemedies = "";

function remedyButton({ label, change }) {
  const button = element("button", { type: "button" }, label);
  button.dataset.change = JSON.stringify(change);
  return button;
}

/** Without a server, a remedy can only pick among the runs that are here. */
const isPossible = ({ change }) =>
  state.isLive ||
  (Object.keys(change).join() === "alpha" &&
    state.sweep.runs.some((run) => run.alpha === change.alpha));

/** Remedies that take trials are the same at every α, so they come with the slider's runs. */
function help() {
  const { remedies = [], advice } = (state.run.remedies ? state.run : currentSweep()) ?? {};
  return { remedies: (remedies ?? []).filter(isPossible), advice };
}

const verdictText = () => [state.run.message, help().advice].filter(Boolean).join(" ");

function showRemedies(remedies) {
  if (shownRemedies === JSON.stringify(remedies)) return;
  shownRemedies = JSON.stringify(remedies);
  const hadFocus = byId("remedies").contains(document.activeElement);
  byId("remedies").replaceChildren(...remedies.map(remedyButton));
  if (hadFocus) byId("alpha-slider").focus({ preventScroll: true });
}

export function drawVerdict() {
  const { status, kind, needs } = state.run;
  const verdict = byId("verdict");
  if (hidesAnswers()) {
    // Not only hidden, so that nothing is there to be found or copied.
    delete verdict.dataset.status;
    delete verdict.dataset.kind;
    return verdict.replaceChildren();
  }
  Object.assign(verdict.dataset, { status, kind });
  const [, word, rest] = verdictText().match(/^(\w*)(.*)/s);
  if (!verdict.firstChild) verdict.append(element("strong"), "");
  verdict.firstChild.dataset.term = status;
  setText(verdict.firstChild, word);
  setText(verdict.lastChild, rest);
  showRemedies(help().remedies);
  const facts = { ...state.parts.slider.facts, needs };
  for (const cell of all("[data-fact]")) {
    cell.parentNode.hidden = !facts[cell.dataset.fact];
    setText(cell, facts[cell.dataset.fact] ?? "");
  }
}

/** For screen readers, which should hear where things settle and not every frame. */
export function describe(panels) {
  if (!state.run) return;
  const told = (text) => (hidesAnswers() ? "" : text);
  setText(byId("announcement"), `${state.says.rate} = ${state.run.alpha}. ${told(verdictText())}`);
  const { iteration, line, cost } = readoutAt(playhead.at).words;
  const now = playhead.isPlaying ? "The run is playing." : `${iteration}: ${line}, ${cost}.`;
  const others = state.parts.pins.runs.map(
    (run, i) => ` Run ${letterOf(i + 1)}, ${labelOf(run)}: ${outcomeOf(run)}.`,
  );
  const outcomes = told(` The whole run: ${state.run.status}.${others.join("")}`);
  for (const name of shownFigures()) {
    const { about, answer = "" } = panels[name].figure;
    setText(byId(`${name}-about`), `${about} ${told(answer)} ${now}${outcomes}`);
  }
}

on("reveal", () => document.activeElement.matches("#reveal, body") && byId("play").focus());
