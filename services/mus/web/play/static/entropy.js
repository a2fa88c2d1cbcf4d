// A seat adds chance of its own to the shuffle. It must come from this phone, not from the server,
// and be made after the server's commitment: entropy is never sent for two commitments.

import { newKey } from "../live.js";
import { keep, keptOf } from "./evidence.js";

const isFor = (commitment, seat) => (each) => each.signed.commitment === commitment && each.seat === seat;

document.addEventListener("submit", ({ target: form }) => {
  if (!form.elements.entropy || !form.elements.commitment) return;
  const signed = JSON.parse(form.elements.commitment.dataset.commitment);
  const seat = Number(form.elements.seat.value);
  const isSame = isFor(signed.commitment, seat);
  // A claim sent again, as after a lost answer, repeats its entropy, so the one kept is the one used.
  const given = keptOf(signed.stream, "contributions").find(isSame) ?? { signed, seat, entropy: newKey(), seated: false };
  keep(signed.stream, "contributions", given, isSame);
  form.elements.entropy.value = given.entropy;
});

// The first sight of a seat's own page tells that the latest claim was granted, whatever commitment it shows.
const seated = document.querySelector("[data-seated]");
if (seated) {
  const { match, seat } = JSON.parse(seated.dataset.seated);
  const claims = keptOf(match, "contributions").filter((each) => each.signed.stream === match && each.seat === seat);
  const latest = claims[claims.length - 1];
  if (latest && !claims.some((each) => each.seated)) {
    keep(match, "contributions", { ...latest, seated: true }, isFor(latest.signed.commitment, seat));
  }
}
