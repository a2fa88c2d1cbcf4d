// Collects the receipts of the streams that a page names in `data-witness`, as `stream:mark` words.
// It asks about a stream when its mark changes, and about all it has ever kept of this tournament
// when a page is opened or contact returns. So it is silent while others play.

import { abortAfter } from "../live.js";
import { compared } from "./comparing.js";
import { change, documentOf, scopeOf } from "./evidence.js";
import { showWarnings } from "./warning.js";

// The server takes 16, and one is the tournament.
const MOST_MATCHES = 15;
const PATIENCE_MS = 20000;
const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 60000;

// From the address, which even a page that is refused has: /t/ID/… or /m/ID/….
const scope = scopeOf(location.pathname.match(/^\/[tm]\/([\w-]+)/)?.[1] ?? "");
const due = new Set();
let marks = new Map();
let asking = false;
let wasInContact = "contact" in document.body.dataset;

const latestOf = () => documentOf(scope)?.latest ?? {};

// A mark that has left the page is forgotten, as a pad's comes back unchanged when a draw is taken back.
function readPage() {
  const before = marks;
  marks = new Map();
  for (const element of document.querySelectorAll("[data-witness]")) {
    for (const [stream, mark] of element.dataset.witness.split(" ").map((word) => word.split(":"))) {
      if (before.get(stream) !== mark) due.add(stream);
      marks.set(stream, mark);
    }
  }
  askWhatIsDue();
}

function recheck() {
  for (const stream of Object.keys(latestOf())) due.add(stream);
  readPage();
}

async function askWhatIsDue() {
  if (asking) return;
  asking = true;
  for (let retry = FIRST_RETRY_MS; due.size; ) {
    const streams = [...new Set([scope, ...[...due].slice(0, MOST_MATCHES)])];
    streams.forEach((stream) => due.delete(stream));
    try {
      (await ask(streams)).forEach((stream) => due.add(stream));
      retry = FIRST_RETRY_MS;
    } catch {
      streams.forEach((stream) => due.add(stream));
      await new Promise((resume) => setTimeout(resume, retry));
      retry = Math.min(2 * retry, LAST_RETRY_MS);
    }
  }
  asking = false;
}

// Gives the streams to ask about again.
async function ask(streams) {
  const asked = latestOf();
  const answer = await answerTo(streams.map((stream) => [stream, asked[stream]?.seq ?? 0]));
  let again;
  change(scope, (kept) => {
    const outcome = compared(kept, asked, answer);
    again = outcome.again;
    return outcome.next;
  });
  return again;
}

// Rejects without contact. Silence, an overload or a Wi-Fi portal's page contradicts nothing.
async function answerTo(held) {
  const answer = await get(`/evidence/${scope}.json?${new URLSearchParams(held)}`);
  if (answer.scope === scope) return answer;
  if (![401, 403, 404].includes(answer.status)) throw new Error("no answer");
  // A phone that is shut out can still compare the key, and a tournament that is gone has no events.
  const { public_key } = await get("/api/v1/key");
  if (!public_key) throw new Error("no key");
  const gone = ["tournament_not_found", "match_not_found"].includes(answer.code) ? held : [];
  return { public_key, revealed: [], streams: gone.map(([stream]) => ({ stream, seq: 0, receipts: [], statements: [] })) };
}

async function get(address) {
  const response = await fetch(address, { headers: { Accept: "application/json" }, signal: abortAfter(PATIENCE_MS) });
  return response.json();
}

document.addEventListener("mus:refreshed", readPage);
document.addEventListener("mus:contact", ({ detail: inContact }) => {
  if (inContact && wasInContact) recheck();
  wasInContact = true;
});
document.addEventListener("mus:kept", () => showWarnings(scope));
showWarnings(scope);
recheck();
