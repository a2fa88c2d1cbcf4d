// Keeps a page's [data-live] regions as the server would render them now.
// A shared page's stream brings the page itself; any other's only says when to fetch it.
// Events on `document`: mus:refreshed, mus:contact (detail: boolean).

import { morph } from "./morph.js";

const RETRY_MS = 2000;
const PATIENCE_MS = 10000;
const SLOW_MS = 5000;
const SILENCE_MS = 30000;
const LEAST_PAUSE_MS = document.querySelector("meta[name=refresh-pause-ms]")?.content ?? 150;

let refreshing = false;
let stale = false;
let leaving = false;
let pushes = 0;
const trouble = { lost: false, streamBehind: false, fetchBehind: false };

// Once a form is sent, its own answer says where to go. The change that it makes is heard here
// before that answer comes, and a refresh that navigated then would cancel it.
// On `window`, so as to run after any script that sends the form itself.
addEventListener("submit", (event) => (leaving ||= !event.defaultPrevented));
addEventListener("pageshow", ({ persisted }) => (leaving &&= !persisted));

const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

export function abortAfter(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

function note(news) {
  const { lost, streamBehind, fetchBehind } = Object.assign(trouble, news);
  document.getElementById("lost")?.toggleAttribute("hidden", !lost);
  document.getElementById("behind")?.toggleAttribute("hidden", lost || !(streamBehind || fetchBehind));
}

function showContact(inContact) {
  note({ lost: !inContact });
  document.body.dataset.contact = inContact ? "live" : "lost";
  tell("mus:contact", inContact);
}

export function follow(address) {
  let source, retry, version;
  let lines = [];
  const connect = () => {
    clearTimeout(retry);
    source?.close();
    // A browser allows six connections to a server, so a hidden tab gives its own back.
    if (document.hidden) return;
    source = new EventSource(address);
    // Bad Wi-Fi can end a stream without a word.
    const watch = () => {
      clearTimeout(retry);
      retry = setTimeout(connect, SILENCE_MS * (1 + Math.random() / 2));
    };
    watch();
    source.onopen = () => showContact(true);
    const on = (name, act) =>
      source.addEventListener(name, ({ data }) => {
        watch();
        act(data);
      });
    on("pulse", (state) => note({ streamBehind: state === "behind" }));
    on("message", (heard) => {
      if (heard !== version) refresh();
      version = heard;
    });
    on("page", (patch) => {
      // Each piece is a new line, or a slice of the last page's lines.
      lines = JSON.parse(patch).flatMap((piece) => (Array.isArray(piece) ? lines.slice(...piece) : piece));
      pushes += 1;
      show(lines.join("\n"));
    });
    source.onerror = () => {
      source.close();
      clearTimeout(retry);
      retry = setTimeout(() => {
        showContact(false);
        // A stream cannot say why it was refused; if access has ended, the page itself will.
        refresh();
        connect();
      }, RETRY_MS);
    };
  };
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  connect();
}

// However many frames come meanwhile, one request is under way and one more follows it.
export async function refresh() {
  stale = true;
  if (refreshing || !document.querySelector("[data-live]")) return;
  refreshing = true;
  while (stale) {
    stale = false;
    const started = performance.now();
    const slow = setTimeout(note, SLOW_MS, { fetchBehind: true });
    try {
      await fetchPage().finally(() => clearTimeout(slow));
      note({ fetchBehind: false });
      // A slow server is asked less often, but one that was only starting must not leave the page stale.
      await pause(Math.max(LEAST_PAUSE_MS, Math.min(performance.now() - started, RETRY_MS)));
    } catch {
      stale = true;
      await pause(RETRY_MS);
    }
  }
  refreshing = false;
}

async function fetchPage() {
  const pushesBefore = pushes;
  const options = { headers: { "X-Refresh": "1" }, signal: abortAfter(PATIENCE_MS) };
  const response = await fetch(location.href, options);
  if (response.status === 503 || response.status === 429) note({ fetchBehind: true });
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
  if (!response.ok || response.redirected) {
    if (!leaving) location.replace(response.url);
    return;
  }
  const html = await response.text();
  // What was pushed meanwhile may be newer, and if it is not, more will be.
  if (pushes === pushesBefore) show(html);
}

function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  // It may hold a name that has been mended or erased.
  document.title = fresh.title || document.title;
  for (const region of document.querySelectorAll("[data-live]")) {
    const wanted = fresh.getElementById(region.id);
    if (wanted) morph(region, wanted);
  }
  tell("mus:refreshed");
}

// A write from a script. Sent again under the same key, it counts once. Rejects without contact.
export async function post(address, body, key = newKey()) {
  const response = await fetch(address, {
    method: "POST",
    body: body instanceof URLSearchParams ? body : JSON.stringify(body),
    signal: abortAfter(PATIENCE_MS),
    headers: {
      Accept: "application/json",
      "Idempotency-Key": key,
      "X-CSRF-Token": document.querySelector("meta[name=csrf-token]").content,
      ...(body instanceof URLSearchParams ? {} : { "Content-Type": "application/json" }),
    },
  });
  return { ok: response.ok, status: response.status, body: await response.json() };
}

// crypto.randomUUID is missing on plain HTTP.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
