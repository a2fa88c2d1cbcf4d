// Sends a pair's report from a script, and keeps it on the phone until the server has answered.
// The answer is the page that the form would have led to, and is shown in place.

import { abortAfter, newKey } from "../live.js";
import { drawAttention } from "../site.js";

const SHELF = `mus-reports:${location.pathname}`;
const PATIENCE_MS = 10000;
const RETRY_MS = 2000;
const SLOW_MS = 1500;

// Each is { match, body }. A match has at most one: the latest is what the pair means.
let inMemory = null;
let sending = false;

function kept() {
  try {
    return inMemory ?? JSON.parse(localStorage.getItem(SHELF)) ?? [];
  } catch {
    return [];
  }
}

function keep(reports) {
  try {
    localStorage.setItem(SHELF, JSON.stringify(reports));
    inMemory = null;
  } catch {
    inMemory = reports;
  }
}

function showKept() {
  document.getElementById("report-kept")?.toggleAttribute("hidden", !kept().length);
  document.getElementById("report-fleeting")?.toggleAttribute("hidden", inMemory === null);
}

// The server's page, or null without contact. A Wi-Fi portal's page is not an answer.
async function answerTo({ body }) {
  try {
    const response = await fetch(location.href, { method: "POST", body: new URLSearchParams(body), signal: abortAfter(PATIENCE_MS) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const isAnswer = response.status < 500 && response.status !== 429 && page.querySelector("meta[name=csrf-token]");
    return isAnswer ? page.getElementById("main") : null;
  } catch {
    return null;
  }
}

async function show(answer, { match }) {
  if (document.querySelector("dialog[open]")) {
    await new Promise((resume) => document.addEventListener("close", resume, { capture: true, once: true }));
  }
  if (kept().some((later) => later.match === match)) return;
  document.getElementById("main").replaceWith(answer);
  scrollTo(0, 0);
  drawAttention();
}

async function send() {
  if (sending) return;
  sending = true;
  for (let report; (report = kept()[0]); showKept()) {
    const slow = setTimeout(showKept, SLOW_MS);
    const answer = await answerTo(report);
    clearTimeout(slow);
    if (answer) keep(kept().filter(({ body }) => body !== report.body));
    showKept();
    await (answer ? show(answer, report) : new Promise((resume) => setTimeout(resume, RETRY_MS)));
  }
  sending = false;
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!["report", "confirm"].includes(form.elements._action?.value)) return;
  event.preventDefault();
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.set(button.name, button.value);
  fields.set("_key", newKey());
  const match = fields.get("match");
  keep([...kept().filter((earlier) => earlier.match !== match), { match, body: String(fields) }]);
  form.closest("dialog")?.close();
  send();
});

send();
