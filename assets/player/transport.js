// The play bar: its buttons and the readout.
import { byId, setText, setValue } from "./dom.js";
import { goTo, playhead, scrubTo, stepBy, timeNow, togglePlay } from "./playhead.js";
import { readoutAt } from "./readout.js";

const BETWEEN_TEXTS = 45; // milliseconds, during playback

const scrubber = byId("scrubber");
const readout = byId("readout");

byId("play").onclick = togglePlay;
byId("rewind").onclick = () => goTo(0);
byId("step-back").onclick = () => stepBy(-1);
byId("step-forward").onclick = () => stepBy(1);
scrubber.oninput = () => scrubTo(scrubber.value / scrubber.max);

let writtenAt = 0;

export function drawTransport() {
  const { numbers, words } = readoutAt(playhead.at);
  Object.assign(readout.dataset, numbers);
  // Text and the scrubber cost a layout, and nobody reads them sixty times a second.
  const isPlayingOn = playhead.isPlaying && byId("play").ariaLabel === "Pause";
  if (isPlayingOn && performance.now() - writtenAt < BETWEEN_TEXTS) return;
  writtenAt = performance.now();
  for (const [name, text] of Object.entries(words)) setText(byId(`readout-${name}`), text);
  setValue(scrubber, Math.round(timeNow() * scrubber.max));
  if (!playhead.isPlaying) scrubber.setAttribute("aria-valuetext", words.iteration);
  const label = playhead.isPlaying ? "Pause" : "Play";
  if (byId("play").getAttribute("aria-label") !== label)
    byId("play").setAttribute("aria-label", label);
}
