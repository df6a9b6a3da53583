// Lays the page out as its link asks. It stands in the page's head, so it acts before the first paint.
window.frameAs = ({ embed, present, filling, theme, hide, tool, lesson }) => {
  const root = document.documentElement;
  const isOn = (text) => /^(1|true|yes|on)$/i.test(text);
  const isAlone = isOn(present) || Boolean(filling);
  const classes = {
    full: !isOn(embed) && !isAlone,
    compact: isOn(embed) || isAlone,
    embed: isOn(embed),
    present: isOn(present),
    filling: Boolean(filling),
    "with-drawer": Boolean(tool || lesson) && !isAlone,
    "with-table": tool === "table",
  };
  for (const [name, applies] of Object.entries(classes)) root.classList.toggle(name, applies);
  Object.assign(root.dataset, { theme: theme || "auto", hide: hide ?? "" });
};
window.linked = Object.fromEntries(
  new URLSearchParams(document.currentScript.dataset.link ?? location.search),
);
window.frameAs(window.linked);

// Without the app's script, nothing else could try again or say what went wrong.
addEventListener(
  "error",
  ({ target }) => {
    if (target.id !== "entry") return;
    if (performance.getEntriesByType("navigation")[0]?.type !== "reload") return location.reload();
    document.getElementById("notice").textContent = "Part of the page did not load. Reload it.";
  },
  true,
);
