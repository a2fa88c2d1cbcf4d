// The tray at the foot of the page: taps not yet sent, and the first that was refused.

import { heldBehind, isStored, kept, resolve } from "./outbox.js";

const unsentBox = document.getElementById("unsent");
const refusedBox = document.getElementById("refused");
const firstRefused = () => kept().find((tap) => tap.refusal);

function write(box, name, text) {
  const place = box.querySelector(`[data-${name}]`);
  // Writing the same again would have a screen reader repeat it.
  if (place.textContent !== String(text)) place.textContent = text;
}

function reveal(box, conditions) {
  for (const [name, holds] of Object.entries(conditions)) {
    for (const part of box.querySelectorAll(`[data-${name}]`)) part.hidden = !holds;
  }
}

export function showTray(unsent, matchOnShow) {
  showUnsent(unsent);
  showRefused(firstRefused(), matchOnShow);
}

function showUnsent(taps) {
  unsentBox.hidden = !taps.length;
  write(unsentBox, "count", taps.length);
  reveal(unsentBox, { stored: isStored(), fleeting: !isStored() });
  const lines = taps.map(({ label }) => Object.assign(document.createElement("li"), { textContent: label }));
  unsentBox.querySelector("ol").replaceChildren(...lines);
}

function showRefused(tap, matchOnShow) {
  refusedBox.hidden = !tap;
  if (!tap) return;
  const behind = heldBehind(tap).length;
  write(refusedBox, "label", `${tap.label}.`);
  write(refusedBox, "detail", tap.refusal.detail);
  write(refusedBox, "title", tap.title);
  write(refusedBox, "count", behind);
  reveal(refusedBox, { behind, alone: !behind, elsewhere: tap.match !== matchOnShow, mendable: tap.refusal.mendable });
}

refusedBox.addEventListener("click", ({ target }) => {
  const tap = firstRefused();
  if (tap && target.dataset.choice) resolve(tap, target.dataset.choice);
});
