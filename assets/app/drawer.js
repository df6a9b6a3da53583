// The drawer beside the figures: the tools' tabs, and the two small tables.
import { all, byId, delegate, element, on, setText } from "../player/dom.js";
import { number } from "../player/format.js";
import { labelOf, runName } from "../player/legend.js";
import { goTo, isAtEnd, playhead } from "../player/playhead.js";
import { predictionsAt } from "../player/readout.js";
import { runs, state } from "../player/store.js";
import { framesOf } from "../player/track.js";
import { ask } from "./session.js";

const TABLE = "table"; // it has its own button, and the other tools share one

let lastTool = "map";

export async function openTool(tool) {
  // At the end of a run nothing is left to work out.
  if (["step", "check"].includes(tool) && (playhead.isPlaying || isAtEnd())) goTo(0);
  const before = state.values.tool;
  await ask({ tool });
  if (!tool) byId(before === TABLE ? "own-data" : "explore").focus();
  else if (!byId("tools").contains(document.activeElement))
    document.querySelector(tool === TABLE ? ".tabs h2" : `.tabs [data-tool=${tool}]`).focus();
}

const cell = (content, className = "") => element("td", { className }, content);
const isOpen = (button) => button.getAttribute("aria-expanded") === "true";

delegate("click", "[data-tool]", (button) => openTool(isOpen(button) ? "" : button.dataset.tool));
delegate("click", "#explore", (button) => openTool(isOpen(button) ? "" : lastTool));

/** Leaves alone what has not changed, which keeps focus and open answers. */
export function setHtml(target, html) {
  if (target.shown === html) return false;
  target.innerHTML = target.shown = html;
  return true;
}

on("answer", () => {
  const { tool } = state.values;
  const isExploring = Boolean(tool) && tool !== TABLE;
  if (isExploring) lastTool = tool;
  byId("tools").hidden = !tool;
  byId("explore").setAttribute("aria-expanded", isExploring);
  byId("own-data").setAttribute("aria-expanded", tool === TABLE);
  for (const tab of all(".tabs [aria-pressed]"))
    tab.setAttribute("aria-pressed", tab.dataset.tool === tool);
  for (const part of all("[data-shown-by]"))
    part.toggleAttribute("hidden", !part.dataset.shownBy.split(" ").includes(tool));
  const row = ([x, best]) => element("tr", {}, cell(x), cell(""), cell(best, "telling"));
  byId("predictions").replaceChildren(...(state.predictions ?? []).map(row));
});

on("scene theme answer", () => {
  if (state.values.tool !== "compare") return;
  const pins = state.values.pins.split(";");
  const rows = runs().map((run, order) => {
    const remove = element("button", { type: "button", className: "plain" }, "×");
    remove.setAttribute("aria-label", `Remove ${labelOf(run)}`);
    remove.dataset.change = JSON.stringify({ action: "unpin", pin: pins[order - 1] });
    const cells = [
      cell(run.needed === null ? run.needs : number(run.needed, 3), "telling"),
      cell(number(framesOf(run).cost.at(-1), 3), "telling"),
      cell(order && !run.is_guest ? remove : ""),
    ];
    const name = element(
      "th",
      { scope: "row" },
      ...runName(run, order, byId("compared")),
      element("i", { className: "telling" }, run.status),
    );
    const row = element("tr", {}, name, ...cells);
    row.dataset.run = order;
    return row;
  });
  const hadFocus = byId("compared").contains(document.activeElement);
  byId("compared").replaceChildren(...rows);
  if (hadFocus) document.querySelector("[data-shown-by=compare] button").focus();
});

on("frame", ({ at }) => {
  if (state.values.tool !== "predict") return;
  const now = predictionsAt(at);
  for (const [i, row] of [...byId("predictions").rows].entries())
    setText(row.cells[1], now?.[i] === undefined ? "…" : number(now[i], 7));
});
