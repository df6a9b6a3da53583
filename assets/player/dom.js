// Small helpers for the page, and the events by which the modules talk.

export const IS_FRAMED = window.parent !== window;

export const byId = (id) => document.getElementById(id);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Text that is there is changed in place, which spares the browser from restyling around it. */
export function setText(target, text) {
  if (!target || target.textContent === text) return;
  const isPlain = text && target.childNodes.length === 1 && target.firstChild instanceof Text;
  (isPlain ? target.firstChild : target).textContent = text;
}

/** Setting a control's value costs a layout, even where it is the value that it has. */
export function setValue(control, value) {
  if (control.value !== String(value)) control.value = value;
}

/** Listens on the whole page, so it also serves elements that are added later. */
export function delegate(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });
}

export function debounce(action, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

export const afterPaint = () =>
  new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

const bus = new EventTarget();
export const emit = (name, detail) => bus.dispatchEvent(new CustomEvent(name, { detail }));
export function on(names, handle) {
  for (const name of names.split(" ")) bus.addEventListener(name, (event) => handle(event.detail));
}
