// Where the finger last was. A button there stays closed for a moment after a tap, so that a double
// tap is one, and after the page has changed its buttons, so that nothing new is hit by accident.

const DOUBLE_TAP_MS = 450;
const NEW_SCENE_MS = 700;
const FINGER_PX = 12;

let finger = null;
let tappedAt = -Infinity;
let scene = null;
let changedAt = -Infinity;
let latest = null;
let overtakenAt = -Infinity;

// A click from the keyboard has no place.
addEventListener("click", ({ detail, clientX: x, clientY: y }) => (finger = detail ? { x, y } : null), true);

// How far down the element must move to be clear of the finger; 0 if it is.
export function overlap(element) {
  if (!finger) return 0;
  const { left, right, top, bottom, width } = element.getBoundingClientRect();
  const within = (at, from, to) => at > from - FINGER_PX && at < to + FINGER_PX;
  return width && within(finger.x, left, right) && within(finger.y, top, bottom) ? finger.y + 2 * FINGER_PX - top : 0;
}

export function noteTap(reopen) {
  tappedAt = performance.now();
  setTimeout(reopen, DOUBLE_TAP_MS + 10);
}

export function noteScene(now, reopen) {
  if (scene !== null && scene !== now) {
    changedAt = performance.now();
    setTimeout(reopen, NEW_SCENE_MS + 10);
  }
  scene = now;
}

// Two people at a table hear the same call, and see the same slip. The slower one's finger is on its
// way when the other's tap changes what the calls and Undo mean, so those stay closed for a moment.
export function noteMove({ match, seq, taps }, tappedSince, reopen) {
  const last = taps[taps.length - 1]?.undoes;
  if (latest?.match === match && latest.last !== last && !tappedSince(latest.seq)) {
    overtakenAt = performance.now();
    setTimeout(reopen, NEW_SCENE_MS + 10);
  }
  latest = { match, seq, last };
}

// Counters are meant to be tapped in a run, and Undo never moves.
export function isTooSoon(button) {
  const now = performance.now();
  if (now - overtakenAt < NEW_SCENE_MS && (button.form.dataset.turn === "all" || "undo" in button.dataset)) return true;
  const doubled = now - tappedAt < DOUBLE_TAP_MS && !("repeats" in button.form.dataset);
  const appeared = now - changedAt < NEW_SCENE_MS && !("undo" in button.dataset);
  return (doubled || appeared) && overlap(button) > 0;
}
