// Taps wait here, across reloads, until the server has answered each in turn.
// A tap is { key, match, title, address, body, label, command, turn }. Its key and body never
// change, so however often it is sent, from however many tabs, it counts once.

import { post } from "../live.js";

const SHELF = "mus-taps";
const PAUSES_MS = [250, 500, 1000, 2000, 4000];
const AT_ONCE_MS = 3000;

let inMemory = null;
let sending = false;
let wake = () => {};

export const outbox = new EventTarget();
export const isStored = () => inMemory === null;

const tell = (name, detail) => outbox.dispatchEvent(new CustomEvent(name, { detail }));

export function kept() {
  try {
    return inMemory ?? JSON.parse(localStorage.getItem(SHELF)) ?? [];
  } catch {
    return [];
  }
}

function change(edit) {
  const taps = edit(kept());
  try {
    localStorage.setItem(SHELF, JSON.stringify(taps));
    inMemory = null;
  } catch {
    inMemory = taps;
  }
  tell("change");
}

const mark = (wanted, marks) => change((taps) => taps.map((tap) => (wanted(tap) ? { ...tap, ...marks } : tap)));
const remove = (wanted) => change((taps) => taps.filter((tap) => !wanted(tap)));
const only = ({ key }) => (tap) => tap.key === key;
const behind = ({ key }) => (tap) => tap.held === key;
const sameMatch = ({ match }) => (tap) => tap.match === match;

export function add(tap) {
  // A refusal that came at once was seen by whoever taps on. One that came late stays until read.
  remove((old) => old.match === tap.match && old.refusal && !old.late && !heldBehind(old).length);
  const held = kept().find((old) => old.match === tap.match && old.held)?.held;
  change((taps) => [...taps, { ...tap, held, made: Date.now() }]);
  send();
}

export const heldBehind = (refused) => kept().filter(behind(refused));

// What was tapped after a refused tap may have relied on it, so a person decides.
export function resolve(refused, choice) {
  if (choice === "retry") mark(only(refused), { refusal: null });
  else remove(only(refused));
  if (choice === "drop") remove(behind(refused));
  else mark(behind(refused), { held: null });
  send();
}

export async function send() {
  wake();
  if (sending) return;
  sending = true;
  let failures = 0;
  for (let tap; (tap = kept().find((each) => !each.refusal && !each.held)); ) {
    failures = (await attempt(tap)) ? 0 : failures + 1;
    if (failures) await pause(PAUSES_MS[Math.min(failures, PAUSES_MS.length) - 1]);
  }
  sending = false;
}

function pause(ms) {
  return new Promise((resume) => {
    wake = resume;
    setTimeout(resume, ms);
  });
}

async function attempt(tap) {
  tell("sending", tap);
  const reply = await post(tap.address, new URLSearchParams(tap.body), tap.key).catch(() => null);
  if (!reply || reply.status >= 500 || reply.status === 429) {
    mark(sameMatch(tap), { late: true });
    return false;
  }
  if (reply.ok) {
    tell("landed", { ...tap, seq: reply.body.seq });
    remove(only(tap));
  } else if (kept().some(only(tap))) {
    const refusal = { detail: reply.body.detail, mendable: [401, 403].includes(reply.status) };
    mark(only(tap), { refusal, late: tap.late || Date.now() - tap.made > AT_ONCE_MS });
    mark((other) => other.match === tap.match && !other.refusal, { held: tap.key });
  }
  tell("answered");
  return true;
}

export const note = (tap, marks) => mark(only(tap), marks);

addEventListener("online", send);
addEventListener("storage", () => tell("change"));
document.addEventListener("mus:contact", ({ detail: inContact }) => inContact && send());
