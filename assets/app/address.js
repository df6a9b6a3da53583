// The view as a link, kept in the address bar, and the way from a link back to its view.
import { all, byId, debounce, IS_FRAMED, on, setText } from "../player/dom.js";
import { showSetting } from "../player/player.js";
import { state } from "../player/store.js";
import { ask, has, session } from "./session.js";
import { ofTheData, tableOf } from "./shelf.js";

// A change of address costs as much as a frame, and Safari refuses more than 100 in 10 seconds.
const PAUSE = 200; // milliseconds without a change, after which it is written
const NO_DATA =
  "This view’s data is too large for a link. Load its file, and the link’s settings will apply.";

let unwritten = null; // the newest address, while it waits for its turn

const readable = (text) => encodeURIComponent(text).replace(/%(2C|3A|3B)/g, decodeURIComponent);

/** The user's data and loop are long and private, so they go after the #, which stays home. */
const fragment = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
export const isBeyondQuery = () => "path" in fragment();

export function linkWith(overrides = {}) {
  const { path, ...values } = { ...state.values, ...overrides };
  const xy = has("own") && has("linkable") && session.xy;
  const part = (mark, pairs) =>
    pairs.length ? mark + pairs.map(([name, text]) => `${name}=${readable(text)}`).join("&") : "";
  const differing = Object.entries(values).filter(([name, text]) => text !== state.defaults[name]);
  const carried = Object.entries({ xy, path }).filter(([, text]) => text);
  return location.href.split(/[?#]/)[0] + part("?", differing) + part("#", carried);
}

function flush() {
  if (!unwritten) return;
  const { link, xy, isNew } = unwritten;
  try {
    if (isNew || link !== location.href || xy !== history.state?.xy)
      history[isNew ? "pushState" : "replaceState"]({ xy }, "", link);
    unwritten = null;
  } catch {
    // The browser's limit was reached all the same, so it waits for the next pause.
    flushSoon();
  }
}

const flushSoon = debounce(flush, PAUSE);

function write(leavesWork) {
  if (!state.defaults) return;
  if (state.values.embed === "1")
    byId("full-app").href = linkWith({ embed: "0", hide: "", panels: state.defaults.panels });
  // A frame has no address bar, and a sandboxed one may not touch its history.
  if (IS_FRAMED || session.awaited?.xy === "") return;
  if (leavesWork) flush();
  // Data too large for a link stays with the entry in the history, for Back and reload.
  const xy = has("linkable") ? "" : session.xy;
  unwritten = { link: linkWith(), xy, isNew: leavesWork || unwritten?.isNew };
  if (leavesWork) flush();
  flushSoon();
}

/** Opens the view that the address names. */
export async function openAddress() {
  const { xy = history.state?.xy ?? "", path } = fragment();
  const values = {
    ...Object.fromEntries(new URLSearchParams(location.search)),
    ...(path && { path }),
  };
  if (!state.run) {
    state.values = { ...values };
    for (const control of all("[data-setting]"))
      if (control.dataset.setting in values) showSetting(control);
  }
  unwritten = session.awaited = null;
  if (xy || values.data !== "own") {
    const { errors } = await ask(null, {
      view: { values, xy, link: location.search },
      table: tableOf(xy),
    });
    if (!errors.server || !xy) return;
  }
  // Its file is needed. Until then the address stays, so that the settings cannot be lost.
  session.awaited = { values: ofTheData(values), xy: "" };
  const page = Object.entries(values).filter(([name]) => ["embed", "theme"].includes(name));
  await ask(null, { view: { values: { ...Object.fromEntries(page), tool: "table" }, xy: "" } });
  setText(byId("notice"), NO_DATA);
}

on("answer", ({ change, effects }) => {
  if (change && !("tool" in change)) session.awaited = null;
  // The same file, loaded again, is to leave the view as it is.
  if (session.xy && !session.table)
    session.awaited = { values: ofTheData(state.values), xy: session.xy };
  write(effects.leaves_work);
});
on("local slide", () => write(false));
addEventListener("popstate", openAddress);
addEventListener("pagehide", flush);
