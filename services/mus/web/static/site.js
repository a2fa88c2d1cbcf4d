// What every page does: dialogs, buttons that print or copy, and following its live stream.

import "./polyfills.js";
import "./countdown.js";
import { follow, refresh } from "./live.js";

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `mus_zone=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;

const CLICKS = {
  opens: (button) => document.getElementById(button.dataset.opens).showModal(),
  closes: (button) => button.closest("dialog").close(),
  prints: () => print(),
  copies: (button) => {
    // The clipboard API is missing on a bar's plain-HTTP network.
    document.getElementById(button.dataset.copies).select();
    if (document.execCommand("copy")) button.textContent = button.dataset.done;
  },
};

document.addEventListener("click", ({ target }) => {
  if (target.localName === "dialog") target.close();
  for (const [name, act] of Object.entries(CLICKS)) {
    const button = target.closest(`[data-${name}]`);
    if (button) act(button);
  }
});

// A refresh leaves these forms alone: a sent one must keep its key, or a second tap would count.
document.addEventListener("input", ({ target }) => target.form?.setAttribute("data-edited", ""));
document.addEventListener("submit", (event) => {
  if (!event.defaultPrevented) event.target.setAttribute("data-edited", "");
});

// A refused form may lie in a dialog or a fold, which must be open for its message to be read.
export function drawAttention() {
  const attention = document.querySelector("[data-attention]");
  for (let around = attention; around; around = around.parentElement) {
    if (around instanceof HTMLDetailsElement) around.open = true;
  }
  attention?.closest("dialog")?.showModal();
  attention?.focus();
}

drawAttention();

if (document.body.dataset.stream) {
  follow(document.body.dataset.stream);
  // What an open dialog held back is caught up with when it closes.
  document.addEventListener("close", refresh, true);
}

// No stream tells of a new tournament, or of trouble with the disk or the network.
for (const polled of document.querySelectorAll("[data-poll-ms]")) {
  setInterval(() => document.hidden || refresh(), polled.dataset.pollMs);
}
