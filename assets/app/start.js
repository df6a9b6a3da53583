// The app: the player, and the controls that ask Python for new scenes.
import "./alpha-map.js";
import "./controls.js";
import "./details.js";
import "./downloads.js";
import "./drawer.js";
import "./lesson.js";
import "./menus.js";
import "./pictures.js";
import "./points.js";
import "./review.js";
import "./share.js";
import "./start-point.js";
import "./upload.js";
import "./worked.js";

import { afterPaint, byId, setText } from "../player/dom.js";
import { number } from "../player/format.js";
import { loadPlotly } from "../player/loading.js";
import { opening, state } from "../player/store.js";
import { isBeyondQuery, openAddress } from "./address.js";
import { connect, send } from "./service.js";
import { begin, currentView } from "./session.js";

const RETRY = 2000; // milliseconds
const NO_PLOTLY = "Part of the page did not load, so the figures have no axes yet. Trying again…";

window.gdviz = { currentView, number, opening, send }; // for the console, and the browser tests

async function loadPlotlyAtLast() {
  const fails = () => loadPlotly(opening.plotly).catch(() => true);
  while (await fails()) {
    setText(byId("notice"), NO_PLOTLY);
    await new Promise((resolve) => setTimeout(resolve, RETRY));
  }
  if (byId("notice").textContent === NO_PLOTLY) setText(byId("notice"), "");
}

/**
 * In order of what is missed most: a picture, then axes, then Python.
 * @param {import("./service.js").Transport} transport
 * @param first The reply for the page's own link. With none, it is asked for.
 */
export async function startApp(transport, first = opening.first) {
  state.isLive = true;
  connect(transport);
  if (first && !isBeyondQuery()) begin(first);
  else openAddress();
  await afterPaint();
  await transport.start(loadPlotlyAtLast().then(afterPaint));
}
