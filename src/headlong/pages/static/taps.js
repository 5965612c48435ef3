// A tap is meant for what the person saw. So a control that has just taken another's place, or has
// come to mean something else, ignores taps for a moment.

import { notify } from "./messages.js";

// After one's own step, long enough to outlast a double tap. After anyone else's, to be noticed.
export const OWN_STEP_MS = 350;
export const SURPRISE_MS = 1200;

const CONTROLS = "button:not([type=button]), [data-face], a.button";
const held = new WeakMap();

function meaning(control) {
  const { means = "", face = "" } = control.dataset;
  const sent = [control.form?.getAttribute("id"), control.name, control.value, control.href];
  return JSON.stringify([means, face, control.disabled, ...sent]);
}

// Where each control in view is, and what it would do.
export function survey() {
  return [...document.querySelectorAll(CONTROLS)]
    .filter((control) => !control.closest("details:not([open]), [inert]"))
    .map((control) => ({ control, box: control.getBoundingClientRect(), means: meaning(control), disabled: control.disabled }))
    .filter(({ box }) => box.width && box.bottom > 0 && box.top < innerHeight);
}

function overlap(one, other) {
  const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  return across > 4 && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 4;
}

export function holdReplacements(before, ms) {
  for (const { control, box, means } of survey()) {
    // No tap can have been meant for a control that was disabled.
    const here = before.filter((old) => overlap(old.box, box) && !old.disabled);
    const stayed = here.some((old) => old.means === means && Math.abs(old.box.top - box.top) + Math.abs(old.box.left - box.left) < 8);
    if (!stayed && here.some((old) => old.means !== means)) hold(control, ms);
  }
}

export function hold(control, ms) {
  const until = Math.max(performance.now() + ms, held.get(control)?.until ?? 0);
  clearTimeout(held.get(control)?.timer);
  const timer = setTimeout(() => control.removeAttribute("aria-disabled"), until - performance.now());
  held.set(control, { until, timer, surprise: ms > OWN_STEP_MS });
  control.setAttribute("aria-disabled", true);
}

// Whether this control must ignore a tap. Only the second half of a double tap goes unremarked.
export function ignores(control) {
  if (!control?.hasAttribute("aria-disabled")) return false;
  if (held.get(control).surprise) notify("The screen had just changed, so that tap was not counted.");
  return true;
}
