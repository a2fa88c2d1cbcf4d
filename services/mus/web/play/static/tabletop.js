// The pad and the seat view: turns taps into entries of the outbox, and shows how far they have got.

import { newKey, refresh } from "../live.js";
import "./entropy.js";
import { onGoingOn, showEnding } from "./ending.js";
import { isTooSoon, noteMove, noteScene, noteTap } from "./finger.js";
import { foresee, make, pending, watch } from "./foresight.js";
import { counted, kept, outbox, retryUnauthorised, send } from "./outbox.js";
import { clearPicker, pickerInUse, undoPick } from "./picker.js";
import { showTally } from "./tally.js";
import { showTray } from "./tray.js";

const SLOW_MS = 1500;
const IDLE_MS = 3000;

const onShow = () => document.querySelector("[data-match]")?.dataset;
const viewOnShow = () => onShow() && { ...JSON.parse(onShow().view), holds: "holds" in onShow() };
const isSlow = (tap) => tap.late || tap.held || Date.now() - tap.made >= SLOW_MS;

function closes(tap, turn) {
  // A tally goes on without contact: its turn only swallows the second half of a double tap.
  if (turn === "briefly") return tap.turn === turn && Date.now() - tap.made < SLOW_MS;
  return tap.turn === turn || tap.command.type === "undo";
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!("taps" in form.dataset)) return;
  event.preventDefault();
  if (!button || button.getAttribute("aria-disabled") === "true") return;
  if ("undo" in button.dataset && pickerInUse()) {
    undoPick(pickerInUse());
    return show();
  }
  const tap = tapOf(form, button);
  form.closest("dialog")?.close();
  // A sticky form keeps what was entered, to be put right if it is refused.
  if (!("sticky" in form.dataset)) clear(form);
  suggestSpeaker(tap);
  noteTap(show);
  make(tap);
  navigator.vibrate?.(10);
  setTimeout(show, SLOW_MS + 20);
});

function tapOf(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  for (const name of ["_csrf", "_key", "game", "undoes"]) fields.delete(name);
  fields.set("command", button.value);
  // Of several commands, the last says where the tap leaves the match.
  const command = [].concat(JSON.parse(button.value)).pop();
  for (const name of ["stones", "seat"]) if (command[name] === null) command[name] = Number(fields.get(name));
  const label = labelOf(form, button, command);
  return { key: newKey(), title: onShow().title, address: form.action, fields: String(fields), label, command, turn: form.dataset.turn };
}

function labelOf(form, button, command) {
  const who = form.dataset.who ?? form.querySelector("[name=seat]:checked")?.parentNode.textContent.trim();
  const what = button.dataset.says ?? button.ariaLabel ?? button.textContent.trim();
  const typed = form.elements.stones && command.stones ? ` ${command.stones}` : "";
  const holders = [...form.querySelectorAll("[name=holders]:checked")].map((box) => box.parentNode.textContent.trim());
  if (command.has === null) return `${what}: ${holders.join(", ") || "–"}`;
  return `${who ? `${who}: ` : ""}${what}${typed}`;
}

function clear(form) {
  form.reset();
  clearPicker(form);
  delete form.dataset.edited;
}

function suggestSpeaker({ command }) {
  const speakers = document.querySelector("[data-blind]")?.elements.seat;
  const ofEveryone = command.has === null || (["mus", "pass"].includes(command.type) && !("seat" in command));
  if (!speakers || !(ofEveryone || "seat" in command) || command.type === "signal") return;
  const endsRound = ofEveryone || ["cut", "accept"].includes(command.type);
  speakers.value = endsRound ? document.getElementById("speakers").dataset.mano : (command.seat + 1) % 4;
}

function show() {
  const [view, waiting] = [viewOnShow(), pending()];
  const picture = view && foresee();
  document.body.dataset.taps = waiting.some(isSlow) ? "slow" : waiting.length ? "busy" : "sent";
  const ended = showEnding(view, picture, show);
  noteScene(`${view?.match} ${view?.mode} ${ended}`, show);
  if (view) noteMove(view, (seq) => waiting.length > 0 || counted(view.match).some((answer) => answer.seq > seq), show);
  if (view?.mode === "tally") showTally(view.stones, picture.stones);
  for (const button of document.querySelectorAll("button[name=command]")) {
    if (isClosed(button, waiting, picture)) button.setAttribute("aria-disabled", true);
    else button.removeAttribute("aria-disabled");
  }
  const unsent = kept().filter((tap) => !tap.refusal);
  showTray(unsent.some(isSlow) ? unsent : [], view, picture?.taps[picture.taps.length - 1]?.signal);
}

function isClosed(button, waiting, picture) {
  const turn = button.form.dataset.turn;
  if ("undo" in button.dataset && pickerInUse()) return false;
  if ("undo" in button.dataset && !picture.taps.length) return true;
  return isTooSoon(button) || (turn && waiting.some((tap) => closes(tap, turn)));
}

watch(viewOnShow);
onGoingOn(show);
outbox.addEventListener("answered", () => {
  refresh();
  setTimeout(show, SLOW_MS + 20);
});
outbox.addEventListener("change", show);
document.addEventListener("mus:refreshed", show);
document.addEventListener("click", ({ target }) => target.closest("[data-picker], [data-empties]") && show());

// A move takes its own button away, and with it a keyboard's place on the page.
let byKeyboard = false;
document.addEventListener("keydown", () => (byKeyboard = true));
document.addEventListener("pointerdown", () => (byKeyboard = false));
document.addEventListener("mus:refreshed", () => {
  if (byKeyboard && document.activeElement === document.body) document.getElementById("moves")?.focus();
});

// Nobody sees their own signal.
document.addEventListener("change", ({ target }) => {
  if (target.name !== "seat") return;
  for (const box of target.form.querySelectorAll("[name=seen_by]")) {
    box.disabled = box.value === target.value;
    box.checked = Number(box.value) === (Number(target.value) + 2) % 4;
  }
});

// A table's stream stays with a finished match for a while, and says nothing of the next.
setInterval(() => !document.hidden && document.querySelector("[data-idle]") && refresh(), IDLE_MS);

show();
retryUnauthorised();
send();
