// Taps wait here, across reloads, until the server has answered each in turn.
//
// A tap is { key, match, title, address, label, command, turn }, and either a finished `body` or:
//   fields     its form
//   seen       what its maker was looking at
//   follows    the key of the tap before it, if the page did not show that one yet
//   takesBack  for an undo, the key of the tap meant, if the page did not show that one yet
// Its body is made from these when it first goes out. Key and body then stay as they are until the
// server refuses them, so however often it is sent, from however many tabs, it counts once.

import { post } from "../live.js";

const PAUSES_MS = [250, 500, 1000, 2000, 4000];
const AT_ONCE_MS = 3000;
const REMEMBERED = 100;
const NO_TAP = -1;

let sending = false;
let wake = () => {};

export const outbox = new EventTarget();
const tell = (name, detail) => outbox.dispatchEvent(new CustomEvent(name, { detail }));

// A list in the browser's storage, or in memory where that is refused.
function shelf(name) {
  let inMemory = null;
  const read = () => {
    try {
      return inMemory ?? JSON.parse(localStorage.getItem(name)) ?? [];
    } catch {
      return [];
    }
  };
  const edit = (change) => {
    const items = change(read());
    try {
      localStorage.setItem(name, JSON.stringify(items));
      inMemory = null;
    } catch {
      inMemory = items;
    }
  };
  return { read, edit, isStored: () => inMemory === null };
}

const waiting = shelf("mus-taps");
const answers = shelf("mus-taps-counted");

export const kept = waiting.read;
export const isStored = waiting.isStored;
// Where each of this phone's latest taps left its match.
export const counted = (match) => answers.read().filter(sameMatch({ match }));

const only = ({ key }) => (tap) => tap.key === key;
const behind = ({ key }) => (tap) => tap.held === key;
const sameMatch = ({ match }) => (tap) => tap.match === match;
const marked = (taps, wanted, marks) => taps.map((tap) => (wanted(tap) ? { ...tap, ...marks } : tap));
const mark = (wanted, marks) => change((taps) => marked(taps, wanted, marks));

function change(edit) {
  waiting.edit(edit);
  tell("change");
}

function remember(answer) {
  answers.edit((all) => [...all.filter((old) => old.key !== answer.key), answer].slice(-REMEMBERED));
}

export const heldBehind = (refused) => kept().filter(behind(refused));
export const beingMended = (match) => kept().find((tap) => tap.match === match && tap.mending);
export const note = (tap, marks) => mark(only(tap), marks);

export function add(made) {
  const tap = { ...made, made: Date.now() };
  const mended = beingMended(tap.match);
  change((taps) => (mended ? inFrontOf(taps, mended, tap) : atTheEnd(taps, tap)));
  send();
}

function atTheEnd(taps, tap) {
  // A refusal that came at once was seen by whoever taps on. A question, or one that came late, stays.
  const read = (old) => old.refusal && !old.refusal.question && !old.late && !taps.some(behind(old));
  const held = taps.find((old) => old.match === tap.match && old.held)?.held;
  return [...taps.filter((old) => old.match !== tap.match || !read(old)), { ...tap, held }];
}

// The new tap goes before the refused one or in its place, and the rest follow it.
function inFrontOf(taps, refused, tap) {
  const again = reopened({ ...refused, follows: tap.key });
  const queue = taps.flatMap((old) => (old.key === refused.key ? [tap, again] : [old]));
  return released(refused.mending === "replace" ? without(queue, again) : queue, refused);
}

// A refusal uses up nothing, so the tap may go again with another body.
const reopened = (tap) => ({ ...tap, refusal: null, mending: null, sentAt: null, body: tap.seen ? null : tap.body });
const released = (taps, refused) => marked(taps, behind(refused), { held: null });

// Takes out a tap that did not count, with any undo of it, and closes the gap.
function without(taps, gone) {
  const rest = taps.filter((tap) => tap.key !== gone.key);
  const joined = marked(rest, (tap) => tap.follows === gone.key, { follows: gone.follows });
  const undo = joined.find((tap) => tap.takesBack === gone.key);
  return undo ? without(joined, undo) : joined;
}

// What was tapped after a refused tap may have relied on it, so a person decides.
// `view` is the match that they have before them, if it is this tap's.
export function resolve(refused, choice, view) {
  const { twin, game } = refused.refusal;
  if (twin && choice !== "drop") remember({ key: `${refused.match} ${twin}`, match: refused.match, undoes: twin });
  change((taps) => {
    const instead = (tap) => released(marked(taps, only(refused), tap), refused);
    if (choice === "retry") return instead({ refusal: null });
    if (choice === "count") return instead(reopened({ ...refused, seen: { ...refused.seen, game: game ?? refused.seen.game } }));
    if (choice === "skip") return released(without(goingOn(taps, refused, view), refused), refused);
    if (choice === "drop") return taps.filter((tap) => tap.key !== refused.key && tap.held !== refused.key);
    return marked(taps, only(refused), { mending: choice === "cancel" ? null : choice });
  });
  send();
}

// Whoever sends the rest has seen where the match is. They still go to no other deal.
function goingOn(taps, refused, view) {
  if (!view || refused.refusal.deal) return taps;
  const fromHere = (tap) => ({ ...tap, follows: null, seen: { ...tap.seen, seq: view.seq, deal: view.deal } });
  return taps.map((tap) => (tap.follows === refused.key ? fromHere(tap) : tap));
}

// A link opened since may give the right that these lacked.
export function retryUnauthorised() {
  for (const tap of kept()) if (tap.refusal?.mendable) resolve(tap, "retry");
}

export async function send() {
  wake();
  if (sending) return;
  sending = true;
  let failures = 0;
  for (let tap; (tap = kept().find((each) => !each.refusal && !each.held)); ) {
    failures = (await attempt(sealed(tap))) ? 0 : failures + 1;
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

// Every tap before this one has been answered by now, so what it refers to is known.
function sealed(tap) {
  if (tap.body) return tap;
  const earlier = counted(tap.match);
  const answerTo = (key) => key && earlier.find((answer) => answer.key === key);
  const [seen, leader, meant] = [{ ...tap.seen }, answerTo(tap.follows), answerTo(tap.takesBack)];
  if (leader) Object.assign(seen, { seq: leader.seenUpTo, deal: leader.deal });
  if (tap.takesBack) Object.assign(seen, meant?.signal ? { signal: meant.signal } : { undoes: meant?.undoes ?? NO_TAP });
  if (seen.since) seen.known = earlier.map((answer) => answer.undoes).filter((seq) => seq > seen.since).join(" ");
  const body = new URLSearchParams(tap.fields);
  for (const [name, value] of Object.entries(seen)) body.set(name, value ?? "");
  note(tap, { body: String(body) });
  return { ...tap, body: String(body) };
}

async function attempt(tap) {
  tell("sending", tap);
  const reply = await post(tap.address, new URLSearchParams(tap.body), tap.key).catch(() => null);
  if (!reply || reply.status >= 500 || reply.status === 429) {
    mark(sameMatch(tap), { late: true });
    return false;
  }
  // Another tab may have had the answer first, and a person may have acted on it.
  const current = kept().find((each) => each.key === tap.key && each.body === tap.body);
  if (reply.ok) land(tap, reply.body);
  else if (current) refuse(current, reply);
  tell("answered");
  return true;
}

function land(tap, reply) {
  remember(answerOf(tap, reply));
  const signal = new URLSearchParams(tap.body).get("signal");
  if (signal) forgetSignal(signal);
  tell("landed", { ...tap, seq: reply.seq });
  change((taps) => released(taps, tap).filter((each) => each.key !== tap.key));
}

function answerOf({ key, match, label, command, body }, reply) {
  // If others moved before this tap did, its maker has not seen where it led.
  const saw = Number(new URLSearchParams(body).get("seq"));
  const inStep = !saw || !reply.seq_before || saw === reply.seq_before;
  const answer = { key, match, seq: reply.seq, deal: reply.deal, seenUpTo: inStep ? reply.seq : saw };
  if (command?.type === "signal") return { ...answer, signal: reply.at, label, over: reply.undoes };
  return command?.type === "undo" ? answer : { ...answer, undoes: reply.undoes };
}

const forgetSignal = (signal) => answers.edit((all) => marked(all, (answer) => answer.signal === signal, { over: NO_TAP }));

function refuse(tap, { status, body: { detail, code, twin, game, deal } }) {
  const mendable = [401, 403].includes(status);
  // Its maker has taken it back already, so there is nothing to ask.
  if (!mendable && kept().some((each) => each.takesBack === tap.key)) return change((taps) => without(taps, tap));
  const question = twin ? "twice" : code === "moved_on" && game ? "game" : null;
  const refusal = { detail, mendable, question, twin, game, deal };
  const signal = new URLSearchParams(tap.body).get("signal");
  if (signal && !mendable) forgetSignal(signal);
  const late = tap.late || Date.now() - tap.made > AT_ONCE_MS;
  const others = (other) => other.match === tap.match && !other.refusal;
  return change((taps) => marked(marked(taps, only(tap), { refusal, late }), others, { held: tap.key }));
}

addEventListener("online", send);
addEventListener("storage", () => tell("change"));
document.addEventListener("mus:contact", ({ detail: inContact }) => inContact && send());
