// The tray at the foot of the page: taps not yet sent, the first that was refused, and a signal just noted.

import { heldBehind, isStored, kept, resolve } from "./outbox.js";

const unsentBox = document.getElementById("unsent");
const refusedBox = document.getElementById("refused");
const notedBox = document.getElementById("noted");
const firstRefused = () => kept().find((tap) => tap.refusal);

const READING_MS = 450;

let viewOnShow = null;
let asked = { what: null, at: 0 };

function write(box, name, text) {
  for (const place of box.querySelectorAll(`[data-${name}]`)) {
    // Writing the same again would have a screen reader repeat it.
    if (place.textContent !== String(text)) place.textContent = text;
  }
}

// A part is shown if every condition in its `data-if` holds.
function reveal(box, conditions) {
  for (const part of box.querySelectorAll("[data-if]")) part.hidden = !part.dataset.if.split(" ").every((name) => conditions[name]);
}

export function showTray(unsent, view, signal) {
  viewOnShow = view;
  showUnsent(unsent);
  showRefused(firstRefused());
  notedBox.hidden = !signal;
  write(notedBox, "label", signal ?? "");
}

function showUnsent(taps) {
  unsentBox.hidden = !taps.length;
  write(unsentBox, "count", taps.length);
  reveal(unsentBox, { stored: isStored(), fleeting: !isStored() });
  const lines = taps.map(({ label }) => Object.assign(document.createElement("li"), { textContent: label }));
  unsentBox.querySelector("ol").replaceChildren(...lines);
}

function showRefused(tap) {
  refusedBox.hidden = !tap;
  holdChoices(tap ? `${tap.key} ${tap.refusal.detail} ${tap.mending}` : null);
  if (!tap) return;
  const { detail, question, mendable, game } = tap.refusal;
  const [behind, here] = [heldBehind(tap).length, tap.match === viewOnShow?.match];
  const texts = { label: `${tap.label}.`, detail, title: tap.title, count: behind, game: game ?? "" };
  for (const [name, text] of Object.entries(texts)) write(refusedBox, name, text);
  const scribed = here && viewOnShow.mode === "scribed" && !viewOnShow.over && !mendable && (behind || tap.late);
  const asks = tap.mending ? { [tap.mending]: true, mending: true } : { [question ?? "plain"]: true, choosing: true, scribed, mendable };
  reveal(refusedBox, { ...asks, behind, alone: !behind, elsewhere: !here });
}

// A question may come up under a finger that is on its way, or follow the one just answered.
function holdChoices(what) {
  if (what !== asked.what) {
    asked = { what, at: performance.now() };
    setTimeout(() => holdChoices(asked.what), READING_MS + 10);
  }
  const tooSoon = performance.now() - asked.at < READING_MS;
  for (const button of refusedBox.querySelectorAll("button")) button.setAttribute("aria-disabled", tooSoon);
}

refusedBox.addEventListener("click", ({ target }) => {
  const [tap, button] = [firstRefused(), target.closest("[data-choice][aria-disabled=false]")];
  if (tap && button) resolve(tap, button.dataset.choice, tap.match === viewOnShow?.match ? viewOnShow : null);
});
