// The card picker: each tap fills the marked slot and marks the next empty one.
// A picker that comes back, after an undo or a reload, has the cards that it had.

const SHELF = "mus-picked";
const MOST_REMEMBERED = 12;

// For each picker on the page, what the picks since it appeared have replaced: { slot, card }.
const picks = new WeakMap();

const slotsOf = (picker) => [...picker.querySelectorAll(".slot")];
const unfolded = (picker) => slotsOf(picker).filter((slot) => !picker.contains(slot.closest("details:not([open])")));
const cardIn = (slot) => slot.nextElementSibling.value;
const marked = (picker) => picker.querySelector(".slot[aria-pressed=true]");
const placeOf = (slot) => `${slot.nextElementSibling.name} ${[...slot.parentNode.children].indexOf(slot)}`;

function shelf() {
  try {
    return JSON.parse(sessionStorage.getItem(SHELF)) ?? [];
  } catch {
    return [];
  }
}

function remember(picker) {
  const { memory } = picker.dataset;
  if (!memory) return;
  const cards = Object.fromEntries(slotsOf(picker).map((slot) => [placeOf(slot), cardIn(slot)]));
  const others = shelf().filter((each) => each.memory !== memory);
  try {
    sessionStorage.setItem(SHELF, JSON.stringify([...others, { memory, cards }].slice(-MOST_REMEMBERED)));
  } catch {
    // Without storage, a picker comes back empty.
  }
}

function markSlot(picker, wanted) {
  for (const slot of slotsOf(picker)) slot.setAttribute("aria-pressed", slot === wanted);
}

function markEmptySlot(picker, from) {
  const slots = unfolded(picker);
  markSlot(picker, [...slots.slice(Math.max(slots.indexOf(from), 0)), ...slots].find((slot) => !cardIn(slot)));
}

function fill(picker, slot, card) {
  slot.nextElementSibling.value = card;
  slot.ariaLabel = card ? picker.querySelector(`[data-card="${card}"] > *`).ariaLabel : picker.dataset.empty;
  slot.querySelector("use").setAttribute("href", card && `#card-${card}`);
  const taken = slotsOf(picker).map(cardIn);
  for (const each of picker.querySelectorAll(".suited [data-card]")) each.disabled = taken.includes(each.dataset.card);
}

function pick(picker, card) {
  const slot = marked(picker);
  if (!slot) return;
  picks.get(picker).push({ slot, card: cardIn(slot) });
  fill(picker, slot, card);
  markEmptySlot(picker, slot);
}

function erase(picker) {
  const slots = slotsOf(picker);
  const upTo = slots.indexOf(marked(picker)) + 1 || slots.length;
  const slot = slots.slice(0, upTo).reverse().find(cardIn);
  if (!slot) return;
  picks.set(picker, picks.get(picker).filter((each) => each.slot !== slot));
  fill(picker, slot, "");
  markSlot(picker, slot);
}

function showSuits(picker, withSuits) {
  picker.querySelector("[data-suits]").checked = withSuits;
  picker.classList.toggle("with-suits", withSuits);
}

function setUp(picker, cards = {}) {
  picks.set(picker, []);
  for (const slot of slotsOf(picker)) {
    const card = cards[placeOf(slot)] ?? "";
    if (card !== cardIn(slot)) fill(picker, slot, card);
    if (card) slot.closest("details")?.setAttribute("open", "");
  }
  showSuits(picker, slotsOf(picker).some((slot) => cardIn(slot).length > 1));
  markEmptySlot(picker);
}

function setUpNewPickers() {
  for (const picker of document.querySelectorAll("[data-picker]")) {
    if (!picks.has(picker)) setUp(picker, shelf().find(({ memory }) => memory === picker.dataset.memory)?.cards);
  }
}

export function clearPicker(form) {
  const picker = form.querySelector("[data-picker]");
  if (picker) setUp(picker);
}

const isOnShow = (picker) => picker.offsetParent && !picker.closest("details:not([open])");
const isSent = (picker) => picker.closest("form").querySelector("[name=command][aria-disabled=true]");

// The picker whose last card Undo would take back, rather than a call.
export function pickerInUse() {
  return [...document.querySelectorAll("[data-picker]")].find((picker) => picks.get(picker)?.length && isOnShow(picker) && !isSent(picker));
}

export function undoPick(picker) {
  const { slot, card } = picks.get(picker).pop();
  fill(picker, slot, card);
  markSlot(picker, slot);
  remember(picker);
}

document.addEventListener("change", ({ target }) => {
  if ("suits" in target.dataset) showSuits(target.closest("[data-picker]"), target.checked);
});

document.addEventListener(
  "toggle",
  ({ target }) => {
    const picker = target.closest("[data-picker]");
    if (picker && !unfolded(picker).includes(marked(picker))) markEmptySlot(picker);
  },
  true,
);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-picker] button");
  if (!button) return;
  const picker = button.closest("[data-picker]");
  if (button.dataset.card) pick(picker, button.dataset.card);
  else if ("erase" in button.dataset) erase(picker);
  else markSlot(picker, button);
  remember(picker);
});

// Wrong cards that an undo brought back would be counted again with what the table paid.
document.addEventListener("click", ({ target }) => {
  const form = target.closest("[data-empties]")?.form;
  if (!form) return;
  clearPicker(form);
  remember(form.querySelector("[data-picker]"));
});

document.addEventListener("mus:refreshed", setUpNewPickers);
setUpNewPickers();
