// Hands requests to Python. A page with no special headers cannot interrupt a worker, so a
// computation that is in the user's way gets a second interpreter beside it, and is then stopped.
import { Refusal } from "../app/service.js";
import { Interpreter } from "./interpreter.js";
import { NotLoaded } from "./packs.js";

const PATIENCE = 250; // milliseconds for which a change waits behind other work
const MOST_INTERPRETERS = 2;
const STILL_WORKS = "Playback and the slider work on any view that is showing.";

const interpreters = new Set();
const waiting = [];
let cannotStart = null; // the Refusal that says why
let impatience;

export const python = {
  onChange: () => {},
  onFailure: () => {},

  get isReady() {
    return [...interpreters].some((each) => each.isReady);
  },

  /** Whether something that the user asked for is under way. */
  get isAwaited() {
    const running = [...interpreters].map((each) => each.job);
    return [...waiting, ...running].some((job) => job && !givesWay(job));
  },

  async wake() {
    if (!interpreters.size && !cannotStart) await addInterpreter();
  },

  /** A job `isBackground` if the user is not waiting for it. */
  ask(request, { file, isBackground, signal }) {
    return new Promise((resolve, reject) => {
      if (cannotStart) throw cannotStart;
      signal?.throwIfAborted();
      const job = { request: JSON.stringify(request), file, isBackground, signal, resolve, reject };
      signal?.addEventListener("abort", () => {
        if (waiting.includes(job)) waiting.splice(waiting.indexOf(job), 1);
        reject(signal.reason);
      });
      waiting.push(job);
      dispatch();
    });
  },
};

const givesWay = (job) => job.isBackground || job.signal?.aborted;
const isUrgent = (job) => !job.isBackground;

function dispatch() {
  for (const interpreter of interpreters) {
    const next = waiting.find(isUrgent) ?? waiting[0];
    if (next && interpreter.isReady && !interpreter.job) run(interpreter, next);
  }
  if (waiting.length) python.wake();
  clearTimeout(impatience);
  impatience = setTimeout(makeWay, PATIENCE);
  python.onChange();
}

async function run(interpreter, job) {
  waiting.splice(waiting.indexOf(job), 1);
  interpreter.job = job;
  try {
    job.resolve(await interpreter.answer(job));
  } catch (error) {
    if (error instanceof NotLoaded) job.reject(offline());
    else {
      remove(interpreter); // Python answers its own errors, so this one has broken down
      job.reject(new Refusal(`Python stopped (${causeOf(error)}), so this was not done.`));
    }
  }
  interpreter.job = null;
  dispatch();
}

function makeWay() {
  const all = [...interpreters];
  if (all.some((each) => !each.isReady)) return;
  const abandoned = all.find((each) => each.job?.signal?.aborted);
  if (abandoned && all.length > 1) {
    remove(abandoned);
    return dispatch();
  }
  const inTheWay = all.find((each) => each.job && givesWay(each.job));
  if (!inTheWay || !waiting.some(isUrgent)) return;
  if (all.length === MOST_INTERPRETERS) {
    remove(inTheWay);
    waiting.push(inTheWay.job);
  }
  addInterpreter();
}

async function addInterpreter() {
  const interpreter = new Interpreter();
  interpreters.add(interpreter);
  try {
    await interpreter.start();
  } catch (error) {
    remove(interpreter);
    if (interpreters.size) return; // the change waits for the one that there is
    if (!(error instanceof NotLoaded))
      cannotStart = new Refusal(`Python cannot start here: ${causeOf(error)}. ${STILL_WORKS}`);
    const failure = cannotStart ?? offline();
    for (const job of waiting.splice(0)) job.reject(failure);
    python.onFailure(failure);
  }
  dispatch();
}

function remove(interpreter) {
  interpreter.stop();
  interpreters.delete(interpreter);
}

const causeOf = (error) => error.message.split("\n").at(-1).slice(0, 200).replace(/\.$/, "");

const offline = () =>
  new Error(`Python could not be downloaded. Check the connection, or reload. ${STILL_WORKS}`);
