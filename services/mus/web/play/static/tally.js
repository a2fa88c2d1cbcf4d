// A tally's stones as they will be once the waiting taps are in.

export function showTally(held, foreseen) {
  for (const figure of document.querySelectorAll("[data-stones]")) {
    const side = figure.dataset.stones;
    figure.textContent = foreseen[side];
    figure.classList.toggle("foreseen", foreseen[side] !== held[side]);
  }
}
