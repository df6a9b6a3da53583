// Sends what is typed or clicked, and shows the values and messages that come back.
import { all, byId, debounce, delegate, element, on, setText } from "../player/dom.js";
import { showSetting, textOf } from "../player/player.js";
import { LOCAL, setLocal } from "../player/store.js";
import { isDark } from "../player/theme.js";
import { ask, foresee } from "./session.js";

const CONTROLS = "[data-setting]:not(#set-data)"; // that menu is shelf.js's
const TYPING = 80; // milliseconds after a key, in which the next may come
const unsent = new Set(); // boxes whose text the user has changed, and no answer has yet covered

async function send(control) {
  const { setting } = control.dataset;
  const text = textOf(control);
  if (LOCAL.includes(setting) || control.sent === text) return;
  unsent.add(control);
  control.sent = text;
  const { errors } = await ask({ [setting]: text }, { source: control });
  if (control.sent === text) control.sent = null;
  // Text that was refused stays, so that it can be mended.
  if (textOf(control) !== text || (errors[setting] && control.type === "text")) return;
  unsent.delete(control);
  showSetting(control);
}

/** "0" and "0.0" are only on the way to a number. */
function foreseeAlpha() {
  const box = byId("alpha");
  if (unsent.has(box) && !box.sent && /[1-9]/.test(box.value)) foresee({ alpha: box.value });
}

delegate("input", "input[type=text][data-setting]", (control) => unsent.add(control));
delegate("input", "#alpha", debounce(foreseeAlpha, TYPING));
delegate(
  "change",
  CONTROLS,
  (control) => (control.type !== "text" || unsent.has(control)) && send(control),
);
delegate(
  "keydown",
  "input[type=text][data-setting]",
  (control, event) => event.key === "Enter" && send(control),
);
delegate("click", "[data-change]", (button) => ask(JSON.parse(button.dataset.change)));
delegate("click", "#theme", () => setLocal("theme", isDark() ? "light" : "dark"));

const dismissNotice = () => setText(byId("notice"), "");
delegate("click", "#notice", dismissNotice);
delegate("keydown", "body", (_, event) => event.key === "Escape" && dismissNotice());

/** The place for a control's message. One that came without, as in a lesson, is given one. */
function errorLine(control) {
  const holder = control.closest(".field, .switch, .inline") ?? control.parentNode;
  const line = holder.querySelector(".error") ?? element("span", { className: "error" });
  if (!line.parentNode) holder.append(Object.assign(line, { role: "alert" }));
  return line;
}

function forget(control) {
  if (control.hasAttribute("aria-invalid")) setText(errorLine(control), "");
  unsent.delete(control);
  control.removeAttribute("aria-invalid");
  showSetting(control);
}

/** Each message goes beside the control that caused it, or if that is out of sight, on top. */
function showErrors(errors, source) {
  for (const line of all(".error[role=alert]")) setText(line, "");
  const homeless = [];
  for (const [name, message] of Object.entries(errors)) {
    const isSource = source?.isConnected && source.dataset.setting === name;
    const line = isSource ? errorLine(source) : byId(`${name}-error`);
    const details = line?.closest("details");
    if (details) details.open = true;
    if (line?.parentNode.offsetParent) setText(line, message);
    else homeless.push(message);
    line?.parentNode.querySelector("[data-setting]")?.setAttribute("aria-invalid", "true");
  }
  setText(byId("notice"), homeless.join("\n"));
}

on("answer", ({ errors, change: changed, source, view }) => {
  for (const control of all(CONTROLS)) {
    const { setting } = control.dataset;
    const isPassedOver = changed && control.hasAttribute("aria-invalid") && !errors[setting];
    const isLeft = control !== document.activeElement || (changed && setting in changed);
    if ((isPassedOver && isLeft) || (view && control.hasAttribute("aria-invalid"))) forget(control);
    else if (!unsent.has(control)) showSetting(control);
  }
  // After the drawer has opened, since a message may belong in it.
  if (changed || view || Object.keys(errors).length)
    queueMicrotask(() => showErrors(errors, source));
});
on("slide", () => {
  const box = byId("alpha");
  unsent.delete(box);
  // After the figures are painted, since a change to the page before them costs a second layout.
  requestAnimationFrame(() => unsent.has(box) || forget(box));
});
