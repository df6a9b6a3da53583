// The transport to the Dash server. The stores and callbacks are in gdviz/hosts/server/.
import { afterPaint, all, byId, element } from "../player/dom.js";
import { loadScript } from "../player/loading.js";
import { opening } from "../player/store.js";
import { Refusal } from "./service.js";

const OFFLINE =
  "The server cannot be reached. What is here still plays, and changes will apply once it is back.";

const LONGEST_PAUSE = 4000; // milliseconds

const waiting = {}; // for each kind of request, the one that a callback is answering
const stored = {}; // what each store of controls holds, as JSON
let asked = 0;
let isDashReady = false;

function failureOf(status) {
  if (status === 413) return new Refusal("This is larger than the server accepts.");
  if (status >= 400 && status <= 500 && ![408, 429].includes(status))
    return new Refusal(`The server could not do that (error ${status}).`);
  return new Error(OFFLINE);
}

function storeControls(controls) {
  const stores = { "data-controls": {}, hyperparameters: {}, options: {} };
  for (const [name, text] of Object.entries(controls)) {
    const id = Object.keys(opening.stores).find((each) => opening.stores[each].includes(name));
    stores[id ?? "options"][name] = text;
  }
  for (const [id, data] of Object.entries(stores)) {
    const json = JSON.stringify(data);
    if (stored[id] !== json) window.dash_clientside.set_props(id, { data });
    stored[id] = json;
  }
}

function callBack({ values, xy, ...request }, signal) {
  return new Promise((resolve, reject) => {
    const id = ++asked;
    waiting[request.kind] = { id, resolve, reject };
    signal?.addEventListener("abort", () => reject(signal.reason));
    storeControls({ ...values, xy });
    window.dash_clientside.set_props(`${request.kind}-request`, { data: { ...request, id } });
  });
}

function deliver(kind, reply) {
  if (reply.id === waiting[kind]?.id) waiting[kind].resolve(reply);
}

// Dash calls each of these once with nothing when it is ready, and then with every reply.
const clientside = {
  showFigures(run, fit, surface, contour, cost) {
    isDashReady = true;
    if (!run) return;
    const [reply, figures] = [JSON.parse(run), { fit, surface, contour, cost }];
    for (const name of reply.figures) reply.shown.parts[name] = JSON.parse(figures[name]);
    deliver("view", reply);
  },
  fillSlider: (runs) => void (runs && deliver("sweep", JSON.parse(runs))),
};

function callbackResolved({ inputs }, { error }) {
  if (error) waiting[inputs[0].id.replace("-request", "")]?.reject(failureOf(error.status));
}

async function post(path, body, { onProgress, signal }) {
  const request = new XMLHttpRequest(); // fetch cannot report an upload's progress
  request.open("POST", opening.prefix + path);
  request.responseType = "arraybuffer";
  if (onProgress) request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
  signal?.addEventListener("abort", () => request.abort());
  request.send(body);
  await new Promise((resolve) => (request.onloadend = resolve));
  signal?.throwIfAborted();
  if (request.status !== 200) throw failureOf(request.status);
  const [bytes, type] = [request.response, request.getResponseHeader("Content-Type")];
  if (type !== "application/json") return { blob: new Blob([bytes], { type }) };
  return JSON.parse(new TextDecoder().decode(bytes));
}

/** gdviz/hosts/server/posts.py says why the rest are not. */
const isForCallback = ({ kind, change }) =>
  kind === "sweep" ||
  (kind === "view" && Object.keys(change ?? {}).some((name) => name !== "alpha"));

/** Until Dash has started, and for good if a request of its own fails, plain posts serve. */
function sendOnce(request, options) {
  if (isDashReady && isForCallback(request)) return callBack(request, options.signal);
  const text = JSON.stringify(request);
  if (!options.file) return post("request", text, options);
  return post(`table?${new URLSearchParams({ request: text })}`, options.file, options);
}

export const server = {
  async start(turn) {
    await turn;
    const scripts = all("script[src]", byId("_dash-renderer").content);
    const sources = scripts.map((script) => script.getAttribute("src"));
    document.head.append(
      ...sources.map((href) => element("link", { rel: "preload", as: "script", href })),
    );
    window.dash_clientside = { gdviz: clientside };
    try {
      // With a frame after each, so that playback goes on.
      for (const source of sources) await loadScript(source).then(afterPaint);
    } catch {
      return;
    }
    new window.DashRenderer({ callback_resolved: callbackResolved });
  },

  /** A crowded server puts off what nobody waits for, and says for how many seconds. */
  async send(request, options) {
    for (let tries = 1; ; tries++) {
      const reply = await sendOnce(request, options);
      if (!reply.busy) return reply;
      if (request.is_ahead) return null;
      const pause = Math.min(1000 * reply.busy * tries, LONGEST_PAUSE);
      await new Promise((resolve) => setTimeout(resolve, pause));
      options.signal?.throwIfAborted();
    }
  },
};
