// A seat adds chance of its own to the shuffle. It must come from this phone, not from the server.

import { newKey } from "../live.js";

const entropy = newKey();

document.addEventListener("submit", ({ target: form }) => {
  if (form.elements.entropy) form.elements.entropy.value = entropy;
});
