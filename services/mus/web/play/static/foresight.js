// The match as a phone shows it: the page's view, with the taps that the page does not show yet.
// A new tap is guarded by this picture, because it is what its maker was looking at.
//
// A view is { match, mode, seq, game, deal, seating, stones, target, decidingGame, decidingTarget,
// lastGame, taps }. Its `taps` are those that can be undone, oldest first:
// { undoes, game, before, ended, side, stones }.

import { add, beingMended, counted, kept, note, outbox } from "./outbox.js";

const UNSEEN = ["signal", "look"];
const NOT_UNDONE = ["look", "start", "result"];

let viewOnShow = () => null;
// Taps that the server has taken, until the page shows what came of them.
let landed = [];
// The `seq` at which this page first showed each match.
const joined = new Map();

export function watch(readView) {
  viewOnShow = readView;
}

export function pending() {
  const view = viewOnShow();
  if (!view) return [];
  if (!joined.has(view.match)) joined.set(view.match, view.seq);
  landed = landed.filter((tap) => tap.match === view.match && tap.seq > view.seq);
  const setAside = beingMended(view.match) ? (tap) => tap.held : () => false;
  const unsent = kept().filter((tap) => tap.match === view.match && !tap.refusal && !setAside(tap));
  return [...landed.filter(({ key }) => !unsent.some((tap) => tap.key === key)), ...unsent];
}

export function foresee() {
  const view = viewOnShow();
  const picture = { game: view.game, stones: view.stones, lastGame: view.lastGame, taps: standing(view) };
  for (const tap of pending()) {
    if (tap.command.type === "undo") takeBack(picture, tap);
    else if (!NOT_UNDONE.includes(tap.command.type) && !isShown(picture, tap)) put(picture, tap, targetOf(view, picture.game));
  }
  return picture;
}

const targetOf = (view, game) => (game === view.decidingGame ? view.decidingTarget : view.target);

// The page's taps, with this phone's signals among them: the server shows those to nobody.
function standing(view) {
  const answers = counted(view.match);
  return view.taps.flatMap((tap) => [
    { ...tap, key: answers.find((answer) => answer.undoes === tap.undoes)?.key },
    ...answers.filter((answer) => answer.over === tap.undoes).map(({ key, label }) => ({ key, signal: label })),
  ]);
}

// A tap whose reply was lost may be on the page already.
function isShown({ taps }, { key, command, sentAt }) {
  if (taps.some((tap) => tap.key === key)) return true;
  if (!sentAt || command.type === "signal") return false;
  const alike = (tap) => tap.side === command.side && (tap.side === undefined || tap.stones === command.stones);
  const shown = taps.find((tap) => !tap.key && tap.undoes > sentAt && alike(tap));
  if (shown) shown.key = key;
  return Boolean(shown);
}

function put(picture, { key, command, label, seen }, target) {
  const { side, stones, type } = command;
  // Stones for another game will be held back, and change nothing in this one.
  if (side === undefined || (seen && seen.game !== picture.game)) {
    picture.taps.push({ key, signal: type === "signal" && viewOnShow().mode === "scribed" ? label : null });
    return;
  }
  const after = picture.stones.map((held, place) => (place === side ? Math.min(held + (stones ?? target), target) : held));
  const ended = after[side] === target;
  picture.taps.push({ key, game: picture.game, before: picture.stones, ended, side, stones });
  if (ended) picture.lastGame = { number: picture.game++, winner: side, stones: after };
  picture.stones = ended ? [0, 0] : after;
}

function takeBack(picture, { takesBack, seen }) {
  // An undo kept by release 1.0.0 names no tap, and takes back the last.
  const meant = (tap) => (takesBack ? tap.key === takesBack : tap.undoes === seen.undoes);
  const place = seen ? picture.taps.findIndex(meant) : picture.taps.length - 1;
  if (place < 0) return;
  const [tap] = picture.taps.splice(place, 1);
  if (tap.side === undefined) return;
  if (tap.ended && place === picture.taps.length) Object.assign(picture, { game: tap.game, stones: tap.before });
  else if (!tap.ended && tap.game === picture.game) picture.stones = picture.stones.map((held, side) => held - (side === tap.side ? tap.stones : 0));
}

// Sends a tap with what its maker was looking at.
export function make(tap) {
  const view = viewOnShow();
  const { game, taps } = foresee();
  const seen = { game, deal: view.deal, seq: view.seq, seating: view.seating.join(" ") };
  const guarded = { ...tap, match: view.match, seen };
  if (view.mode !== "tally") guarded.follows = pending().filter(({ command }) => !UNSEEN.includes(command.type)).pop()?.key;
  if (tap.command.type === "stones") seen.since = joined.get(view.match);
  if (tap.command.type === "undo") {
    const last = taps.pop();
    if (!last) return;
    const unanswered = pending().some(({ key }) => key === last.key);
    if (unanswered || last.signal) guarded.takesBack = last.key;
    else seen.undoes = last.undoes;
  }
  add(guarded);
}

outbox.addEventListener("sending", ({ detail: tap }) => {
  const view = viewOnShow();
  if (tap.match === view?.match && !tap.sentAt) note(tap, { sentAt: Math.max(view.seq, ...landed.map((each) => each.seq)) });
});
outbox.addEventListener("landed", ({ detail: tap }) => landed.push({ ...tap, late: false, made: Date.now() }));
