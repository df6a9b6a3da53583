// The Data menu. What the user loaded, edited or generated stays in it while they look at other data.
import { all, byId, element, on, setValue } from "../player/dom.js";
import { opening, state } from "../player/store.js";
import { ask, has, session } from "./session.js";

const OWN = "own";
const menu = byId("set-data");
const generated = new Map(); // by the name of the set: the settings, if its generator was changed
const kept = new Map(); // by its value in the menu: { label, xy, table, values, edits }
let shown = null; // the one of `kept` that is on show
let made = 0;

/** For each edit of the points on show, the change that undoes it. */
export const edits = () => shown?.edits ?? [];
export const tableOf = (xy) => [...kept.values()].find((each) => each.xy === xy)?.table ?? null;

/** The settings that belong to the data, and not to the page or the moment. */
export const ofTheData = (values) =>
  Object.fromEntries(Object.entries(values).filter(([name]) => !opening.staying.includes(name)));

function keep(value, label) {
  // A table gives way to the next, unless it has edits, which no file holds.
  const earlier = kept.get(value);
  if (earlier?.edits.length) kept.set(`kept-${++made}`, earlier);
  kept.set(value, { label, table: session.table, edits: [] });
  return kept.get(value);
}

function entryFor({ change, before, table }) {
  if (change?.action === "point" && !shown) {
    const name = menu.querySelector(`[value="${before.data}"]`).text;
    return keep(`kept-${++made}`, name);
  }
  if (shown && (change?.action || shown.xy === session.xy)) return shown;
  const known = [...kept.values()].find(({ xy }) => xy === session.xy);
  if (known) return known;
  const isLessons = state.values.lesson && !table;
  return isLessons ? keep("kept-lesson", "The lesson’s data") : keep(OWN, "Your data");
}

function noteGenerator({ data: dataBefore }) {
  const { values, defaults } = state;
  if (!has("generated") || values.lesson) return;
  if (opening.generator.some((name) => values[name] !== defaults[name]))
    generated.set(values.data, { ...values });
  else if (dataBefore === values.data) generated.delete(values.data);
}

function drawMenu() {
  const counts = {};
  const options = [];
  for (const [value, { label, edits }] of kept) {
    if (value === OWN) continue;
    const text = edits.length ? `${label}, edited` : label;
    counts[text] = (counts[text] ?? 0) + 1;
    options.push([value, counts[text] > 1 ? `${text} (${counts[text]})` : text]);
  }
  const listed = all("[value^=kept-]", menu);
  if (String(listed.map(({ value, text }) => [value, text])) !== String(options)) {
    for (const option of listed) option.remove();
    menu.append(...options.map(([value, text]) => element("option", { value }, text)));
  }
  setValue(menu, [...kept].find(([, entry]) => entry === shown)?.[0] ?? state.values.data);
}

on("answer", (answer) => {
  const { change, errors, before } = answer;
  const isMade = !Object.keys(errors).length;
  if (change?.action === "restore" && !session.xy)
    for (const [value, entry] of kept) if (entry === shown) kept.delete(value);
  if (isMade || !change) shown = session.xy ? entryFor(answer) : null;
  if (shown) Object.assign(shown, { xy: session.xy, values: state.values });
  if (shown && session.table) shown.table = session.table;
  if (isMade && change?.action === "point" && !answer.continues)
    shown.edits.push({ action: "restore", ...before });
  noteGenerator(before);
  drawMenu();
});

menu.addEventListener("change", async () => {
  const entry = kept.get(menu.value);
  session.awaited = null;
  if (entry) {
    await ask({ ...ofTheData(entry.values), xy: entry.xy }, { table: entry.table });
  } else if (menu.value === OWN) {
    drawMenu();
    await ask({ tool: "table" });
  } else {
    await ask(ofTheData(generated.get(menu.value) ?? { data: menu.value }));
  }
});
