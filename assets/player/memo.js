/** Keeps the last result for each owner, for as long as the other arguments are the same. */
export function memo(make) {
  const kept = new WeakMap();
  return (owner, ...given) => {
    const last = kept.get(owner);
    if (last?.given.length === given.length && given.every((each, i) => each === last.given[i]))
      return last.made;
    const made = make(owner, ...given);
    kept.set(owner, { given, made });
    return made;
  };
}

const slotsOf = memo(() => new WeakMap());

/** An owner for what is kept about two things together, such as one run in one figure. */
export function slotFor(first, second) {
  const slots = slotsOf(first);
  if (!slots.has(second)) slots.set(second, {});
  return slots.get(second);
}
