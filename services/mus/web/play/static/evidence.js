// What this phone keeps as evidence against the server: one document for each tournament or friendly.
// It only keeps. Checking is for `mus verify`, as a script that the server sent proves nothing.
// docs/audit.md gives the document's fields. Event on `document`: mus:kept.

const PREFIX = "mus-evidence-";
// In characters, of the 2.5 million or more that a browser gives. Unsent taps need room too.
const BUDGET = 1000000;

export const scopeOf = (stream) => stream.split("-")[0];

// Documents that the browser has refused to store.
const unstored = new Map();
let lastRead = {};

export const isStored = (scope) => !unstored.has(scope);

export function documentOf(scope) {
  try {
    const text = localStorage.getItem(PREFIX + scope);
    if (text !== lastRead.text) lastRead = { text, kept: JSON.parse(text) };
    return unstored.get(scope) ?? lastRead.kept;
  } catch {
    return unstored.get(scope) ?? null;
  }
}

// `edit` gets the document as it is now, which another tab may have changed, and gives the fields to replace.
export function change(scope, edit) {
  const before = documentOf(scope) ?? { format: "mus-evidence", version: 1, scope };
  const after = { ...before, ...edit(before) };
  if (isStored(scope) && JSON.stringify(after) === JSON.stringify(documentOf(scope))) return;
  if (store(after)) unstored.delete(scope);
  else unstored.set(scope, after);
  document.dispatchEvent(new CustomEvent("mus:kept"));
}

export const keptOf = (stream, kind) => documentOf(scopeOf(stream))?.[kind] ?? [];

// Add an item, or put it in the place of the one that `isSame`.
export function keep(stream, kind, item, isSame) {
  change(scopeOf(stream), (kept) => ({ [kind]: [...(kept[kind] ?? []).filter((each) => !isSame(each)), item] }));
}

// A list of signed items, with those of `more` that it lacks.
export function joined(items, more) {
  const known = new Set((items ?? []).map((each) => each.signature));
  return [...(items ?? []), ...more.filter((each) => !known.has(each.signature))];
}

// Where room is short, other tournaments are thinned first.
function store(kept) {
  const write = (each) => attempt(() => localStorage.setItem(PREFIX + each.scope, JSON.stringify(each)));
  const fits = () => write(kept) && sizeOfAll() <= BUDGET;
  if (fits()) return true;
  for (const scope of storedScopes().filter((each) => each !== kept.scope)) {
    attempt(() => write(thinned(documentOf(scope))));
    if (fits()) return true;
  }
  return write(thinned(kept));
}

// Without the receipts that a later one covers, but with every result's. The chain makes that safe.
function thinned(kept) {
  const results = (kept.statements ?? []).filter((each) => each.winner !== null);
  const contradicted = (kept.warnings ?? []).map((each) => each.receipt ?? {});
  const needed = new Set([...results, ...contradicted, ...Object.values(kept.latest ?? {})].map((each) => each.hash));
  const isNeeded = (each) => needed.has(each.hash);
  return { ...kept, receipts: kept.receipts?.filter(isNeeded), statements: kept.statements?.filter(isNeeded) };
}

function attempt(act) {
  try {
    act();
    return true;
  } catch {
    return false;
  }
}

function storedScopes() {
  try {
    return Object.keys(localStorage).filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length));
  } catch {
    return [];
  }
}

const sizeOfAll = () => storedScopes().reduce((size, scope) => size + localStorage.getItem(PREFIX + scope).length, 0);

function save(scope) {
  const link = document.createElement("a");
  const text = JSON.stringify(documentOf(scope), null, 2);
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = `${scope}-evidence.json`;
  document.body.append(link);
  link.click();
  link.remove();
}

function readPage() {
  for (const element of document.querySelectorAll("[data-commitment]")) {
    const signed = JSON.parse(element.dataset.commitment);
    const isSame = (each) => each.signature === signed.signature;
    if (!keptOf(signed.stream, "commitments").some(isSame)) keep(signed.stream, "commitments", signed, isSame);
  }
  showButtons();
}

function showButtons() {
  for (const button of document.querySelectorAll("[data-saves-evidence]")) {
    button.hidden = !documentOf(button.dataset.savesEvidence);
  }
  for (const note of document.querySelectorAll("[data-unstored-evidence]")) {
    note.hidden = isStored(note.dataset.unstoredEvidence);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-saves-evidence]");
  if (button) save(button.dataset.savesEvidence);
});
document.addEventListener("mus:refreshed", readPage);
document.addEventListener("mus:kept", showButtons);
addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && document.dispatchEvent(new CustomEvent("mus:kept")));
readPage();
