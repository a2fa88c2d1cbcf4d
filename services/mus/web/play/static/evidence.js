// What this phone keeps as evidence against the server: one document for each tournament or friendly.
// It only keeps. Checking is for `mus verify`, as a script that the server sent proves nothing.
//
// A document has a list for each kind of evidence:
//   commitments    signed by the server, to the secret of a draw or a shuffle
//   contributions  { signed, seat, entropy, seated }: what this phone added to a shuffle

const scopeOf = (stream) => stream.split("-")[0];
const nameOf = (scope) => `mus-evidence-${scope}`;
const unstored = new Map();

function documentOf(scope) {
  try {
    return unstored.get(scope) ?? JSON.parse(localStorage.getItem(nameOf(scope)));
  } catch {
    return null;
  }
}

export const keptOf = (stream, kind) => documentOf(scopeOf(stream))?.[kind] ?? [];

// Add an item, or put it in the place of the one that `isSame`.
export function keep(stream, kind, item, isSame) {
  const scope = scopeOf(stream);
  const items = [...keptOf(stream, kind).filter((each) => !isSame(each)), item];
  const changed = { format: "mus-evidence", version: 1, scope, ...documentOf(scope), [kind]: items };
  try {
    localStorage.setItem(nameOf(scope), JSON.stringify(changed));
    unstored.delete(scope);
  } catch {
    unstored.set(scope, changed);
  }
}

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
  for (const button of document.querySelectorAll("[data-saves-evidence]")) {
    button.hidden = !documentOf(button.dataset.savesEvidence);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-saves-evidence]");
  if (button) save(button.dataset.savesEvidence);
});
document.addEventListener("mus:refreshed", readPage);
readPage();
