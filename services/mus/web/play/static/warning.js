// Shows what the server has contradicted, on every page of that tournament, until it is read.

import { change, documentOf, scopeOf } from "./evidence.js";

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

function lineOf(model, statement) {
  const { match, games, stones } = statement;
  const line = model.cloneNode(true);
  const detail = stones.map((score) => score.join("–")).join(", ");
  line.querySelector("b").textContent = games.join("–") + (detail && ` (${detail})`);
  line.querySelector("a").href = `/m/${match}`;
  // Without contact the score stands alone.
  sidesOf(statement).then((sides) => sides && line.querySelector("[data-sides]").append(`${sides} ·`), () => {});
  return line;
}

// By the statement's own `ref`s, as a rewritten match may have other pairs. No name is stored.
async function sidesOf({ match, names, players }) {
  const query = new URLSearchParams([...names, ...players].filter(Boolean).map((ref) => ["ref", ref]));
  const texts = await (await fetch(`/evidence/${scopeOf(match)}/names.json?${query}`, { headers: { Accept: "application/json" } })).json();
  const sides = names.map((name, side) => (texts[name] ? [name] : [players[side], players[side + 2]]).map((ref) => texts[ref]));
  return sides.flat().every(Boolean) ? sides.map((side) => side.join(" / ")).join(" – ") : null;
}

// Only the first `count`: another tab may just have added one.
function markRead(scope, count) {
  change(scope, ({ warnings }) => ({ warnings: warnings.map((each, index) => (index < count ? { ...each, read: true } : each)) }));
}
