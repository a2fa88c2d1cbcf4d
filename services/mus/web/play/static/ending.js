// The end of a game or a match stays on show until someone taps to go on.

import { refresh } from "../live.js";
import { overlap } from "./finger.js";

const READING_MS = 1000;
const SHELF = "mus-game";

// The match and game that this page was last told to go on with. It outlasts a reload.
let playing = recall();
let shown = { name: null, at: 0 };

function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(SHELF));
  } catch {
    return null;
  }
}

function playOn(match, game) {
  playing = { match, game };
  try {
    sessionStorage.setItem(SHELF, JSON.stringify(playing));
  } catch {
    // A reload then goes straight to the game in play.
  }
}

// Gives "game" or "match" while the end of one is on show.
export function showEnding(view, picture, again) {
  if (view && (playing?.match !== view.match || picture.game < playing.game)) playOn(view.match, picture.game);
  const box = document.getElementById("ending");
  const ended = !box ? null : view.over ? "match" : picture.game > playing.game ? "game" : null;
  if (ended) document.body.dataset.ended = ended;
  else delete document.body.dataset.ended;
  if (ended === "game") describe(box, picture.lastGame);
  const name = ended && `${view.match} ${ended} ${picture.game}`;
  if (name !== shown.name) {
    shown = { name, at: performance.now(), match: view?.match, game: picture?.game };
    if (ended) keepClear(box.querySelector(".onward"));
    setTimeout(again, READING_MS + 10);
  }
  for (const button of box?.querySelectorAll("[data-go-on]") ?? []) button.setAttribute("aria-disabled", !isRead());
  if (view?.holds) holdMatch(view.match);
  return ended;
}

const isRead = () => performance.now() - shown.at >= READING_MS;

function describe(box, { number, winner, stones }) {
  const words = box.querySelector("[data-words]").dataset;
  const lines = { game: words.game.replace("{number}", number), winner: words[winner ? "second" : "first"], stones: stones?.join("–") ?? "" };
  for (const [name, text] of Object.entries(lines)) {
    const line = box.querySelector(`[data-line=${name}]`);
    if (line.textContent !== text) line.textContent = text;
  }
}

// The buttons take their other place if the finger is at the first.
function keepClear(buttons) {
  document.body.classList.remove("aside");
  const distance = overlap(buttons);
  document.body.style.setProperty("--aside", `${distance}px`);
  document.body.classList.toggle("aside", distance > 0);
}

// A table's pad names the match in its address, so that the server goes on showing it once it is over.
function holdMatch(match) {
  if (location.search !== `?match=${match}`) history.replaceState(null, "", `?match=${match}`);
}

export function onGoingOn(then) {
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-go-on]");
    if (!button) return;
    event.preventDefault();
    if (!isRead()) return;
    if (button.dataset.goOn === "match") {
      history.replaceState(null, "", location.pathname);
      refresh();
    } else playOn(shown.match, shown.game);
    then();
  });
}
