// Stopwatches for the page benchmark. A time ends when the frame that shows the change is done.
const painted = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(performance.now());
    port2.postMessage(null);
  });
const frame = () => new Promise(requestAnimationFrame);

window.probes = {
  milestones: {},

  /** From the next key press until the readout has another α. */
  armGdviz() {
    const readout = document.getElementById("readout");
    const before = readout.dataset.alpha;
    const pressed = new Promise((resolve) =>
      addEventListener("keydown", resolve, { once: true, capture: true }),
    );
    const shown = new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error("α did not change")), 30_000);
      const observer = new MutationObserver(() => {
        if (readout.dataset.alpha === before) return;
        observer.disconnect();
        resolve(painted());
      });
      observer.observe(readout, { attributes: true });
    });
    this.result = Promise.all([pressed, shown]).then(([key, end]) => end - key.timeStamp);
  },

  /** From now on, keeps the longest time between two frames. */
  async watchStalls() {
    this.longestStall = 0;
    for (let last = await frame(); ;) {
      await frame();
      const now = await painted();
      this.longestStall = Math.max(this.longestStall, now - last);
      last = now;
    }
  },

  async baselineAlpha(value) {
    const plots = [...document.querySelectorAll(".js-plotly-plot")];
    const drawn = plots.map(
      (plot) => new Promise((resolve) => plot.once("plotly_afterplot", resolve)),
    );
    const start = performance.now();
    window.dash_clientside.set_props("alpha", { value });
    await Promise.all(drawn);
    await frame();
    return (await painted()) - start;
  },

  async framesPerSecond(milliseconds = 3000) {
    document.getElementById("play").click();
    const start = await frame();
    let [frames, now] = [0, start];
    for (; now - start < milliseconds; frames++) now = await frame();
    return (1000 * frames) / (now - start);
  },
};

const isPlaying = () => document.querySelector("#play[aria-label=Pause]");
const MILESTONES = {
  picture: () => document.querySelector("#readout[data-alpha]"),
  motion: () => isPlaying() && document.getElementById("scrubber").value > 0,
  flat: () => document.querySelector("#cost .xtick") && document.querySelector("#contour .xtick"),
  deep: () => document.querySelector("#surface .gl-container canvas"),
};
const QUIET = 700; // milliseconds after the last milestone

(async () => {
  const { milestones } = window.probes;
  const longest = (name, gap) => (milestones[name] = Math.max(milestones[name] ?? 0, gap));
  for (let last = null; !milestones.deep || performance.now() < milestones.deep + QUIET;) {
    await frame();
    const now = await painted();
    if (last && milestones.picture)
      longest(last.isPlaying ? "playingStall" : "stall", now - last.now);
    for (const [name, isThere] of Object.entries(MILESTONES))
      if (isThere()) milestones[name] ??= now;
    last = { now, isPlaying: isPlaying() };
  }
  milestones.done = 1;
})();
