// Keeps the page and Python in step. One request is under way at a time, and changes made
// meanwhile wait their turn, so a late reply cannot undo a newer change. Event: "answer".
import { byId, emit, on, setText } from "../player/dom.js";
import { openAtStep } from "../player/playhead.js";
import { showScene, state } from "../player/store.js";
import { sendAhead, sendUnlessAhead } from "./foresight.js";
import { merged, supersedes } from "./merging.js";
import { Refusal, send } from "./service.js";

const RETRY = 2000; // milliseconds
const SLOW = 300; // past this, the wait shows, and a request gives way to one that replaces it
const NEEDS_FILE = "Mini-batches need every row, and the page holds a sample. Load the file again.";

export const session = {
  xy: "", // the user's own data, packed; of a large table, a sample
  table: null, // the file that it came from: { allPoints(), csv() }
  awaited: null, // the view that waits for its file to be loaded again
  extras: {}, // sent with every request
  isDragging: false,
};

const queue = [];
let current = null; // the job under way
let touched = {}; // what was set here since its request left
let trouble = null; // why the last request failed

export const has = (trait) => Boolean(state.traits?.includes(trait));
export const isBusy = () => Boolean(current);

function allPoints(table) {
  if (!table) throw new Refusal(NEEDS_FILE);
  return table.allPoints();
}

export async function currentView() {
  const values = { ...state.values };
  return { values, xy: has("all-points") ? await allPoints(session.table) : session.xy };
}

/**
 * Asks for a change, or with none, for the details of what is shown. Options: `extras` for this
 * request; the `table` of new data; the `source` control; a `view` to open in place of this one.
 * Resolves with the errors, and with the settings and data that the change was made to.
 */
export function ask(change = null, options = {}) {
  if (options.table && session.awaited && [change.xy, ""].includes(session.awaited.xy))
    change = { ...change, ...session.awaited.values };
  return new Promise((resolve) => {
    enqueue({ ...options, change, waiting: [resolve] });
    giveWay();
    work();
  });
}

function enqueue(job) {
  const last = queue.at(-1);
  queue.push(last && supersedes(job, last) ? merged(queue.pop(), job) : job);
}

/** During a drag, a slow reply is better than none. */
function giveWay() {
  const [next] = queue;
  if (!current?.isSlow || session.isDragging || !(next?.change || next?.view)) return;
  if (supersedes(next, current)) current.control.abort();
}

async function work() {
  if (current || !queue.length) return;
  const job = queue.shift();
  current = { ...job, control: new AbortController() };
  const { signal } = current.control;
  const slow = setTimeout(() => {
    document.body.classList.add("waiting");
    current.isSlow = true;
    giveWay();
  }, SLOW);
  const before = { ...state.values, xy: session.xy };
  const finish = (errors) => job.waiting.forEach((resolve) => resolve({ errors, before }));
  try {
    const { reply, failure } = await exchange(job, signal).then(
      (reply) => ({ reply }),
      (failure) => ({ failure }),
    );
    if (!failure) {
      if (reply) receive(reply, job, before);
      finish(reply?.errors ?? {});
    } else if (signal.aborted) {
      queue[0] = merged(job, queue[0]);
    } else {
      setText(byId("notice"), (trouble = failure.message));
      if (failure instanceof Refusal) return finish({ server: trouble });
      queue.unshift(job);
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
  } finally {
    clearTimeout(slow);
    document.body.classList.remove("waiting");
    current = null;
    if (queue.length) work();
    else emit("idle");
  }
}

async function requestFor(job) {
  const have = Object.fromEntries(Object.entries(state.parts).map(([name, p]) => [name, p.key]));
  const extras = { ...(!job.view && session.extras), ...job.extras };
  return { kind: "view", ...(job.view ?? (await currentView())), change: job.change, have, extras };
}

/** Gets the reply to a change that is likely to be asked for next. Large data is not sent twice. */
export async function foresee(change) {
  if (state.run && !current && !has("all-points")) sendAhead(await requestFor({ change }));
}

async function exchange(job, signal) {
  touched = {};
  const { change, isOptional, table = session.table } = job;
  const request = await requestFor(job);
  const reply = await sendUnlessAhead(request, { isOptional, signal });
  if (!reply?.needs_points) return reply;
  const xy = await allPoints(table);
  const whole = change?.xy ? { change: { ...change, xy } } : { xy };
  return send({ ...request, ...whole }, { signal });
}

function receive({ values, xy, errors, effects = {}, shown }, job, before) {
  const { run, ...scene } = shown;
  const { change, view } = job;
  const isMade = !(change && Object.keys(errors).length);
  const restarts = view || (isMade && (effects.replays || change?.step));
  if (restarts) delete touched.step;
  if (view || effects.new_picture) delete touched.alpha; // it was meant for the old picture
  const isOvertaken = touched.alpha && touched.alpha !== values.alpha;
  if (byId("notice").textContent === trouble) setText(byId("notice"), "");
  session.xy = xy ?? view?.xy ?? session.xy;
  if (isMade && "table" in job) session.table = job.table;
  if (!session.xy) session.table = null;
  state.values = { ...values, ...touched };
  // If the slider has moved on, its run is the newer one. On a new slider, ask again for it.
  if (!isOvertaken) showScene({ ...scene, run });
  else if (!scene.parts.slider) showScene(scene);
  else Object.assign(state, { traits: scene.traits, defaults: scene.defaults });
  if (isOvertaken && !queue.length) ask();
  if (restarts) openAtStep();
  emit("answer", { ...job, errors, effects, before });
}

on("local", (name) => (touched[name] = state.values[name]));
on("slide", ({ alpha }) => {
  touched.alpha = alpha;
  for (const job of queue)
    if (job.change && Object.keys(job.change).join() === "alpha") job.change = null;
});

/** Shows the reply that came with the page. */
export function begin(first) {
  receive(first, { view: {} }, {});
  emit("idle");
}
