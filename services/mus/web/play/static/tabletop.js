// The pad and the seat view: turns taps into entries of the outbox, and shows how far they have got.

import { newKey, refresh } from "../live.js";
import "./entropy.js";
import { add, kept, note, outbox, send } from "./outbox.js";
import { clearPicker } from "./picker.js";
import { showTally } from "./tally.js";
import { showTray } from "./tray.js";

const SLOW_MS = 1500;
const IDLE_MS = 3000;

// Taps that the server has taken, until the page shows what came of them.
let landed = [];

const onShow = () => document.querySelector("[data-match]")?.dataset ?? {};
const here = (tap) => tap.match === onShow().match;
const isSlow = (tap) => tap.late || tap.held || Date.now() - tap.made >= SLOW_MS;
const unsent = () => kept().filter((tap) => !tap.refusal);
const pending = () => [...landed, ...unsent()].filter(here);

function closes(tap, turn) {
  // A tally goes on without contact: its turn only swallows the second half of a double tap.
  if (turn === "briefly") return tap.turn === turn && Date.now() - tap.made < SLOW_MS;
  return tap.turn === turn || tap.command.type === "undo";
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!("taps" in form.dataset)) return;
  event.preventDefault();
  if (!button || button.ariaDisabled === "true") return;
  const tap = tapOf(form, button);
  form.closest("dialog")?.close();
  // A sticky form keeps what was entered, to be put right if it is refused.
  if (!("sticky" in form.dataset)) clear(form);
  suggestSpeaker(tap);
  add(tap);
  navigator.vibrate?.(10);
  setTimeout(show, SLOW_MS + 20);
});

function tapOf(form, button) {
  const { match, title, seq, deal } = onShow();
  const fields = new URLSearchParams(new FormData(form));
  for (const name of ["_csrf", "_key"]) fields.delete(name);
  fields.set("command", button.value);
  // The page's `seq` is what this tap answers, unless it follows taps that the page does not show.
  if (!pending().length) {
    fields.set("seq", seq);
    fields.set("deal", deal ?? "");
  }
  // Of several commands, the last says where the tap leaves the match.
  const command = [].concat(JSON.parse(button.value)).pop();
  for (const name of ["stones", "seat"]) if (command[name] === null) command[name] = Number(fields.get(name));
  const label = labelOf(form, button, command);
  return { key: newKey(), match, title, address: form.action, body: String(fields), label, command, turn: form.dataset.turn };
}

function labelOf(form, button, command) {
  const who = form.dataset.who ?? form.querySelector("[name=seat]:checked")?.parentNode.textContent.trim();
  const what = button.dataset.says ?? button.ariaLabel ?? button.textContent.trim();
  const typed = form.elements.stones && command.stones ? ` ${command.stones}` : "";
  return `${who ? `${who}: ` : ""}${what}${typed}`;
}

function clear(form) {
  form.reset();
  clearPicker(form);
  delete form.dataset.edited;
}

function suggestSpeaker({ command }) {
  const speakers = document.querySelector("[data-blind]")?.elements.seat;
  if (!speakers || !("seat" in command) || command.type === "signal") return;
  const endsRound = ["cut", "accept"].includes(command.type);
  speakers.value = endsRound ? document.getElementById("speakers").dataset.mano : (command.seat + 1) % 4;
}

function show() {
  const seq = Number(onShow().seq);
  landed = landed.filter((tap) => here(tap) && tap.seq > seq);
  const waiting = pending();
  const unsure = waiting.some(isSlow);
  document.body.dataset.taps = unsure ? "slow" : waiting.length ? "busy" : "sent";
  for (const form of document.querySelectorAll("form[data-turn]")) {
    const closed = waiting.some((tap) => closes(tap, form.dataset.turn));
    for (const button of form.elements) if (button.name === "command") button.ariaDisabled = closed || null;
  }
  for (const button of document.querySelectorAll("[data-undo]")) {
    button.ariaDisabled = (button.dataset.undo === "no" && !waiting.length) || null;
  }
  // If the page has moved on since a tap first went out, it may show that tap already.
  showTally(waiting.filter((tap) => tap.seq || !(tap.sentAt < seq)));
  showTray(unsent().some(isSlow) ? unsent() : [], onShow().match);
}

outbox.addEventListener("sending", ({ detail: tap }) => {
  const known = Math.max(onShow().seq, ...landed.map((each) => each.seq));
  if (here(tap) && !tap.sentAt) note(tap, { sentAt: known });
});
outbox.addEventListener("landed", ({ detail: tap }) => landed.push({ ...tap, late: false, made: Date.now() }));
outbox.addEventListener("answered", () => {
  refresh();
  setTimeout(show, SLOW_MS + 20);
});
outbox.addEventListener("change", show);
document.addEventListener("mus:refreshed", show);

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
send();
