// Putting names under the ways of a junction. Nothing is sent until the form is.

import { warn } from "./messages.js";

const ticksIn = (part) => [...part.querySelectorAll("[type=checkbox]")];

// These are ticks and not radio buttons, so that a second tap takes a name away again.
export function placeName(tick) {
  for (const other of ticksIn(tick.closest(".mover, .rest"))) if (other !== tick) other.checked = false;
  drawParting();
}

// Those who are not placed show under the way that the rest take.
export function drawParting() {
  for (const row of document.querySelectorAll(".splitting .mover")) {
    const rest = row.parentElement.querySelector(".rest :checked")?.value;
    const isPlaced = Boolean(row.querySelector(":checked"));
    for (const tick of ticksIn(row)) tick.classList.toggle("with-the-rest", !isPlaced && tick.value === rest);
  }
}

export function forgetParting({ target: fold }) {
  if (!fold.matches?.(".splitting") || fold.open) return;
  HTMLFormElement.prototype.reset.call(fold.querySelector("form"));
  drawParting();
}

// Call this before someone else's step is shown, and what it gives afterwards.
export function watchParting() {
  const fold = document.querySelector(".splitting[open]");
  const placed = fold ? ticksIn(fold).filter((tick) => tick.checked) : [];
  return () => {
    if (fold && !fold.isConnected) warn("The way was settled before you had sent anyone. The referee can undo that.");
    else if (placed.some((tick) => !tick.isConnected)) warn("Someone else has just answered for one whom you had placed.");
  };
}
