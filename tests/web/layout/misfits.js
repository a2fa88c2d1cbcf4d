// Lists the text under `root` that is cut, leaves its box, lies on other text or is broken inside a word.
(root) => {
  const SLACK = 1.5;
  // A match's pages set four names abreast, and a print-out is not laid out for a phone.
  const mayBreakWords = /^\/m\/|\/pad$|\/print\//.test(location.pathname);
  const faults = new Set();
  const once = (read, seen = new Map()) => (key) => seen.get(key) ?? seen.set(key, read(key)).get(key);
  const styleOf = once((element) => getComputedStyle(element));
  const boxOf = once((element) => element.getBoundingClientRect());
  const nameOf = (element) => [element.localName, ...element.classList].join(".");
  const quote = (node) => `“${node.data.trim().replace(/\s+/g, " ").slice(0, 40)}”`;
  const beyond = (a, b) => a.left < b.left - SLACK || a.right > b.right + SLACK;
  const aboveOrBelow = (a, b) => a.top < b.top - SLACK || a.bottom > b.bottom + SLACK;

  // A line's box is taller than its letters, and those of tight lines do overlap.
  function linesOf(node) {
    const range = document.createRange();
    range.selectNodeContents(node);
    return [...range.getClientRects()]
      .filter(({ width }) => width > 0.5)
      .map(({ left, right, top, bottom, height }) => (
        { node, left, right, top: top + height / 4, bottom: bottom - height / 4 }
      ));
  }

  // Only the longest of the ordinary words is tried. A longer one, or an address, may have to break.
  function checkWords(node) {
    const [word] = [...node.data.matchAll(/(?<!\S)\p{L}{2,11}(?!\S)/gu)].sort((a, b) => b[0].length - a[0].length);
    if (!word || node.parentElement.closest("code, pre")) return;
    const range = document.createRange();
    range.setStart(node, word.index);
    range.setEnd(node, word.index + word[0].length);
    if ([...range.getClientRects()].filter(({ width }) => width > 0.5).length > 1) {
      faults.add(`“${word[0]}” is broken in ${nameOf(node.parentElement)}`);
    }
  }

  function checkBoxes(line) {
    let placed = false;
    for (let around = line.node.parentElement; around !== document.body; around = around.parentElement) {
      const style = styleOf(around);
      if (["inline", "contents"].includes(style.display) || around.ownerSVGElement) continue;
      const clips = style.overflowX !== "visible";
      const scrolls = ["auto", "scroll"].includes(style.overflowY);
      // Only these two are too wide for any phone, and may be scrolled sideways.
      if (around.matches(".tree") || (scrolls && around.closest(".cross-card.large"))) return;
      const outside = beyond(line, boxOf(around)) || (!scrolls && aboveOrBelow(line, boxOf(around)));
      const dotted = style.textOverflow === "ellipsis" && around.scrollWidth > around.clientWidth;
      if (dotted || (outside && (clips || !placed))) {
        return faults.add(`${quote(line.node)} ${clips ? "is cut by" : "overflows"} ${nameOf(around)}`);
      }
      if (scrolls && around.scrollHeight > around.clientHeight) return;
      if (style.position === "fixed") break;
      placed ||= style.position === "absolute";
    }
    if (beyond(line, { left: 0, right: document.documentElement.clientWidth })) {
      faults.add(`${quote(line.node)} is off the screen`);
    }
  }

  // What floats over the page covers it on purpose.
  const layerOf = once((element) => (
    element === root || ["fixed", "sticky"].includes(styleOf(element).position) ? element : layerOf(element.parentElement)
  ));

  function checkOverlaps(lines) {
    lines.sort((a, b) => a.top - b.top).forEach((a, at) => {
      for (let next = at + 1; next < lines.length && lines[next].top < a.bottom - SLACK; next++) {
        const b = lines[next];
        const shared = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        if (shared > SLACK && a.node !== b.node && layerOf(a.node.parentElement) === layerOf(b.node.parentElement)) {
          faults.add(`${quote(a.node)} overlaps ${quote(b.node)}`);
        }
      }
    });
  }

  const lines = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    const shown = data.trim() && !parentElement.closest(".unseen, .skip, defs, textarea, select")
      && parentElement.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    const own = shown ? linesOf(texts.currentNode) : [];
    const keepsWords = !mayBreakWords || parentElement.closest(".analysis, .ledger, .story");
    if (own.length > 1 && keepsWords) checkWords(texts.currentNode);
    lines.push(...own);
  }
  lines.forEach(checkBoxes);
  checkOverlaps(lines);
  return [...faults];
}
