// The Export dialog's pictures: PNG, SVG and GIF.
import { byId, delegate, element } from "../player/dom.js";
import { shownFigures } from "../player/framing.js";
import { panels } from "../player/player.js";
import { iterationAt, playhead } from "../player/playhead.js";
import { state } from "../player/store.js";
import { colour } from "../player/theme.js";
import { bytesOf } from "../player/track.js";
import { save } from "./downloads.js";
import { encodeGif } from "./gif.js";
import { tell } from "./share.js";
import { studio } from "./studio.js";

const GIF_WIDTH = 1000; // pixels
const CREDIT_LINE = 16;

let isCancelled = false;

async function png(chosen) {
  const { canvas, paintAt } = studio(chosen, () => 2);
  paintAt({ at: playhead.at });
  // `toBlob` waits for idle time between frames, and takes a second where no frames are drawn.
  return new Blob([bytesOf(canvas.toDataURL().split(",")[1])], { type: "image/png" });
}

async function svg([panel]) {
  if (!window.Plotly) throw new Error("plotly.js is still loading. Try again in a moment.");
  const figure = panel.still({ at: playhead.at });
  // The data's own figure carries the credit already.
  if (state.says.credit && panel.name !== "fit") {
    const corner = { xref: "paper", yref: "paper", x: 1, y: 0, yanchor: "top", showarrow: false };
    const yshift = 4 - figure.layout.margin.b; // under the axis title
    figure.layout.margin.b += CREDIT_LINE;
    figure.layout.height += CREDIT_LINE;
    const text = element("p", {}, state.says.credit).innerHTML;
    figure.layout.annotations.push({ ...corner, yshift, text, font: { color: colour("muted") } });
  }
  const { width, height } = figure.layout;
  const text = await Plotly.toImage(figure, { format: "svg", width, height, imageDataOnly: true });
  return new Blob([text], { type: "image/svg+xml" });
}

async function gif(chosen) {
  const { canvas, paintAt } = studio(chosen, (width) => Math.min(GIF_WIDTH / width, 1.7));
  const pixelsAt = (time) =>
    paintAt({ at: iterationAt(time), glides: true }).getImageData(
      0,
      0,
      canvas.width,
      canvas.height,
    );
  const shades = panels.contour.data?.flatMap(({ fillcolor }) => fillcolor ?? []) ?? [];
  return encodeGif(pixelsAt, [...new Set([...shades, colour("paper")])], (time) => {
    byId("gif-progress").value = time;
    return !isCancelled;
  });
}

delegate("click", "[data-picture]", async (button) => {
  const { picture } = button.dataset;
  if (!byId("gif-busy").hidden) return;
  const name = byId("picture-of").value;
  const chosen = shownFigures()
    .filter((each) => !name || each === name)
    .map((each) => panels[each]);
  if (picture === "svg" && (!name || name === "surface"))
    return tell("For SVG, choose one of the 2D figures.");
  tell("");
  isCancelled = false;
  byId("gif-busy").hidden = picture !== "gif";
  try {
    const blob = await { png, svg, gif }[picture](chosen);
    if (blob) save(blob, `gdviz${name && "-"}${name}.${picture}`);
    else tell("Cancelled.");
  } catch (error) {
    tell(`The picture could not be made: ${error.message}`);
  }
  if (byId("gif-busy").contains(document.activeElement)) button.focus();
  byId("gif-busy").hidden = true;
});
delegate("click", "[data-opens=export]", () => {
  const menu = byId("picture-of");
  const option = (name) => new Option(byId(`${name}-title`).textContent, name);
  menu.replaceChildren(menu.options[0], ...shownFigures().map(option));
});
delegate("click", "#gif-cancel", () => (isCancelled = true));
