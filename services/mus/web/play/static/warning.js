// Shows what the server has contradicted, on every page of that tournament, until it is read.

import { change, documentOf } from "./evidence.js";

const MOST_LINKS = 6;

let shown = { names: "[]" };

export function showWarnings(scope) {
  const kept = documentOf(scope);
  const unread = (kept?.warnings ?? []).filter((each) => !each.read);
  const names = JSON.stringify(unread);
  if (names === shown.names) return;
  shown.banner?.remove();
  shown = { names, banner: unread.length ? bannerOf(kept, unread) : null };
  if (shown.banner) document.querySelector("body > header, main").before(shown.banner);
}

function bannerOf(kept, unread) {
  const banner = document.getElementById("witness-warning").content.firstElementChild.cloneNode(true);
  for (const sentence of banner.querySelectorAll("[data-kind]")) {
    sentence.hidden = !unread.some((each) => each.kind === sentence.dataset.kind);
  }
  const list = banner.querySelector("ul");
  const statements = unread.flatMap(({ receipt }) => kept.statements.find((each) => each.hash === receipt?.hash) ?? []);
  list.replaceChildren(...statements.slice(0, MOST_LINKS).map((each) => lineOf(list.firstElementChild, each)));
  list.hidden = !statements.length;
  banner.querySelector("[data-saves-evidence]").dataset.savesEvidence = kept.scope;
  banner.querySelector("[data-read]").addEventListener("click", () => markRead(kept.scope, kept.warnings.length));
  return banner;
}

function lineOf(model, { match, games, stones }) {
  const line = model.cloneNode(true);
  const detail = stones.map((score) => score.join("–")).join(", ");
  line.querySelector("b").textContent = games.join("–") + (detail && ` (${detail})`);
  line.querySelector("a").href = `/m/${match}`;
  return line;
}

// Only the first `count`: another tab may just have added one.
function markRead(scope, count) {
  change(scope, ({ warnings }) => ({ warnings: warnings.map((each, index) => (index < count ? { ...each, read: true } : each)) }));
}
