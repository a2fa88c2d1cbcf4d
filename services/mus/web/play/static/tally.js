// A tally's stones as they will be once the waiting taps are in.

export function showTally(taps) {
  const tally = document.getElementById("tally")?.dataset;
  if (!tally) return;
  const held = tally.held.split(" ").map(Number);
  const stones = foresee(held, Number(tally.target), taps);
  for (const figure of document.querySelectorAll("[data-stones]")) {
    const side = figure.dataset.stones;
    figure.textContent = stones?.[side] ?? "?";
    figure.classList.toggle("foreseen", stones?.[side] !== held[side]);
  }
}

// Null once an undo reaches back to a tap that only the server remembers.
function foresee(held, target, taps) {
  const scores = [held];
  for (const { command } of taps) {
    if (command.type === "undo") scores.pop();
    if (!scores.length) return null;
    if (!("side" in command)) continue;
    const next = [...scores[scores.length - 1]];
    next[command.side] += command.stones ?? target;
    scores.push(next[command.side] < target ? next : [0, 0]);
  }
  return scores[scores.length - 1];
}
