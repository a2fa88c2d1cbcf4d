// The card picker: each tap fills the marked slot and marks the next empty one.

const slotsOf = (picker) => [...picker.querySelectorAll(".slot")];
const cardIn = (slot) => slot.nextElementSibling.value;
const marked = (picker) => picker.querySelector(".slot[aria-pressed=true]");

function markSlot(picker, wanted) {
  for (const slot of slotsOf(picker)) slot.ariaPressed = slot === wanted;
}

function fill(picker, slot, key) {
  const card = key?.dataset.card ?? "";
  slot.nextElementSibling.value = card;
  slot.ariaLabel = key?.firstElementChild.ariaLabel ?? picker.dataset.empty;
  slot.querySelector("use").setAttribute("href", card && `#card-${card}`);
  const taken = slotsOf(picker).map(cardIn);
  for (const each of picker.querySelectorAll(".suited [data-card]")) each.disabled = taken.includes(each.dataset.card);
}

function pick(picker, key) {
  const slots = slotsOf(picker);
  const slot = marked(picker);
  if (!slot) return;
  fill(picker, slot, key);
  markSlot(picker, [...slots.slice(slots.indexOf(slot)), ...slots].find((each) => !cardIn(each)));
}

function erase(picker) {
  const slots = slotsOf(picker);
  const upTo = slots.indexOf(marked(picker)) + 1 || slots.length;
  const slot = slots.slice(0, upTo).reverse().find(cardIn);
  if (!slot) return;
  fill(picker, slot, null);
  markSlot(picker, slot);
}

export function clearPicker(form) {
  const picker = form.querySelector("[data-picker]");
  if (!picker) return;
  for (const slot of slotsOf(picker)) fill(picker, slot, null);
  markSlot(picker, slotsOf(picker)[0]);
  picker.classList.remove("with-suits");
}

document.addEventListener("change", ({ target }) => {
  if ("suits" in target.dataset) target.closest("[data-picker]").classList.toggle("with-suits", target.checked);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-picker] button");
  if (!button) return;
  const picker = button.closest("[data-picker]");
  // A live refresh leaves an edited form alone.
  button.form.dataset.edited = "";
  if (button.dataset.card) pick(picker, button);
  else if ("erase" in button.dataset) erase(picker);
  else markSlot(picker, button);
});
