// Offers the phone's own share sheet where there is one. Plain HTTP has none, and the buttons stay hidden.

const byId = (id) => document.getElementById(id);
const { share, canShare } = navigator;
const offer = (data) => share.call(navigator, data).catch(() => {}); // It rejects when the reader cancels.

let address, files;

// Fetched beforehand: a tap that had to wait for it would no longer count as one.
async function preparePicture() {
  const wanted = byId("chat-picture").src;
  if (wanted === address) return;
  address = wanted;
  byId("share-picture").hidden = true;
  const response = await fetch(wanted).catch(() => null);
  const picture = response?.ok && (await response.blob());
  if (!picture || wanted !== address) return;
  files = [new File([picture], "mus.png", { type: "image/png" })];
  byId("share-picture").hidden = !canShare.call(navigator, { files });
}

if (share) {
  byId("share-text").hidden = false;
  byId("share-text").onclick = () => offer({ text: byId("chat-text").value });
}

if (canShare) {
  byId("share-picture").onclick = () => offer({ files });
  document.addEventListener("mus:refreshed", preparePicture);
  preparePicture();
}
