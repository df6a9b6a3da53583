// What is fetched once the user has what they asked for: the slider's runs, and finer frames.
import { debounce, emit, on } from "../player/dom.js";
import { missingFrames } from "../player/playhead.js";
import { currentSweep, state } from "../player/store.js";
import { send } from "./service.js";
import { ask, currentView, isBusy, session } from "./session.js";

const SETTLE = 200; // milliseconds of quiet

let sweeping = null;

async function fetchSweep() {
  const key = state.parts.slider?.key;
  if (!key || currentSweep() || sweeping?.key === key || session.isDragging || isBusy()) return;
  sweeping?.control.abort();
  const { control } = (sweeping = { key, control: new AbortController() });
  try {
    const request = { kind: "sweep", ...(await currentView()) };
    const { sweep } = await send(request, { signal: control.signal });
    if (sweep?.key === state.parts.slider.key) state.sweep = sweep;
    emit("redraw");
  } catch {
    // The slider asks for each α instead, and the next reply tries again.
  }
  if (sweeping?.control === control) sweeping = null;
}

const askForDetails = debounce(() => ask(null, { isOptional: true }), SETTLE);

on("idle", fetchSweep);
on("answer", () => sweeping?.key !== state.parts.slider.key && sweeping?.control.abort());
on("slide", ({ isShown }) => (isShown ? askForDetails() : ask()));

// A long run arrives thinned, with every iteration only near the playhead.
on("rest", () => {
  const missing = missingFrames();
  if (missing === "here" || ["step", "check"].includes(state.values.tool)) ask();
  else if (missing) askForDetails();
});
