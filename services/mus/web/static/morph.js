// Changes an element in place until it equals another, so that focus and scrolling stay.
// Children are matched by id, or else in order. What the reader is busy with is left alone.

const BUSY = "dialog[open], form[data-edited], [data-keep]";

export function morph(old, wanted) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
  } else if (!old.matches(BUSY) && !old.isEqualNode(wanted)) {
    copyAttributes(old, wanted);
    morphChildren(old, wanted);
  }
}

// Not `.id`, which a form's field named "id" would shadow.
const idOf = (node) => node.getAttribute?.("id") ?? null;
const alike = (one, other) => one.nodeName === other.nodeName && idOf(one) === idOf(other);
const holdsDialog = (node) => node.matches?.("dialog[open]") || node.querySelector?.("dialog[open]");

function copyAttributes(old, wanted) {
  const readers = (name) => name === "open" && old.nodeName === "DETAILS";
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && !readers(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value && !readers(name)) old.setAttribute(name, value);
  }
}

function morphChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const children = [...wanted.childNodes].map((child) => {
    const place = spare.findIndex((candidate) => alike(candidate, child));
    if (place < 0) return child;
    const [kept] = spare.splice(place, 1);
    morph(kept, child);
    return kept;
  });
  for (const gone of spare) if (!holdsDialog(gone)) gone.remove();
  // Moving a node drops its focus and closes its dialog, so the others move around it.
  const pinned = (node) => node.parentNode === parent && (node.contains(document.activeElement) || holdsDialog(node));
  let next = null;
  for (const child of children.reverse()) {
    const inPlace = child.parentNode === parent && child.nextSibling === next;
    if (!inPlace && !pinned(child)) parent.insertBefore(child, next);
    next = child;
  }
}
