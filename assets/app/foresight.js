// While an α is typed, the request that Enter would send goes ahead, so that its reply is waiting.
// Python keeps nothing between requests, so an equal request has an equal reply. Event: "foreseen".
import { emit } from "../player/dom.js";
import { send } from "./service.js";

let ahead = null;

export function sendAhead(request) {
  ahead?.control.abort();
  const control = new AbortController();
  const options = { isOptional: true, signal: control.signal };
  const reply = send({ ...request, is_ahead: true }, options).catch(() => null);
  reply.then((got) => {
    const fitsFigures = got?.shown && !Object.keys(got.shown.parts).length;
    if (fitsFigures && ahead?.reply === reply) emit("foreseen", got.shown.run);
  });
  ahead = { text: JSON.stringify(request), control, reply };
}

/** Like `send`. A request that went ahead in vain is called off. */
export async function sendUnlessAhead(request, options) {
  const early = ahead;
  ahead = null;
  if (!early) return send(request, options);
  if (early.text !== JSON.stringify(request)) early.control.abort();
  options.signal.addEventListener("abort", () => early.control.abort());
  const reply = !early.control.signal.aborted && (await early.reply);
  options.signal.throwIfAborted();
  return reply || send(request, options);
}
