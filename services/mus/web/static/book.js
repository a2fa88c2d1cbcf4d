// The entry book at the door: search as one types, and mark by one tap without leaving the place.

import { post, refresh } from "./live.js";

const DOUBLE_TAP_MS = 400;

const search = document.getElementById("search");
const trouble = document.getElementById("unsaved");
const folded = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

function filter() {
  const words = folded(search.value).split(/\s+/);
  const only = document.querySelector("[name=only]:checked").value;
  for (const row of document.querySelectorAll("[data-words]")) {
    const text = folded(row.dataset.words);
    const done = only && row.querySelector(`[data-marks=${only}][aria-pressed=true]`);
    row.hidden = Boolean(done) || !words.every((word) => text.includes(word));
  }
}

async function mark(button) {
  const [signup, what, answer] = button.value.split(" ");
  // A refresh leaves it alone meanwhile, and so does a second tap.
  button.setAttribute("data-keep", "");
  trouble.hidden = true;
  const body = new URLSearchParams({ _action: "mark", mark: button.value });
  const reply = await post(location.pathname, body).catch(() => null);
  if (reply?.ok) {
    button.setAttribute("aria-pressed", answer === "yes");
    button.value = [signup, what, answer === "yes" ? "no" : "yes"].join(" ");
  } else {
    trouble.textContent = `${button.getAttribute("aria-label")}. ${reply?.body.detail ?? trouble.dataset.lost}`;
    trouble.hidden = false;
  }
  refresh();
  setTimeout(() => button.removeAttribute("data-keep"), DOUBLE_TAP_MS);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-marks]");
  if (!button) return;
  event.preventDefault();
  if (!button.hasAttribute("data-keep")) mark(button);
});
document.getElementById("finder").addEventListener("input", filter);
document.addEventListener("mus:refreshed", filter);
document.getElementById("finder").hidden = false;
