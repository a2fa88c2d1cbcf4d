// Suggests an association's people while a player's name is typed.

const source = document.querySelector('meta[name="suggestions"]').content;
const list = document.createElement("datalist");
list.id = "known-people";
let asked = 0;

async function suggest(field) {
  const turn = ++asked;
  const reply = await fetch(`${source}?q=${encodeURIComponent(field.value)}`);
  const names = reply.ok ? await reply.json() : [];
  if (turn !== asked) return;
  list.textContent = "";
  // A browser hides the options that do not hold what was typed, accents and all.
  for (const name of names) list.append(new Option(labelFor(name, field.value), name));
  document.body.append(list);
  field.setAttribute("list", list.id);
}

function labelFor(name, typed) {
  return name.toLowerCase().includes(typed.toLowerCase()) ? name : `${name} (${typed})`;
}

document.addEventListener("input", ({ target }) => {
  // With no contact there are no suggestions, and the name is typed out.
  if (target.matches("[data-person]")) suggest(target).catch(() => {});
});
