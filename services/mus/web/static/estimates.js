// On the choice of format: reckons each one's length again when the number of tables is changed.

const tables = document.querySelector("input[name=tables]");

tables.addEventListener("input", async () => {
  const typed = tables.value;
  const options = { headers: { "X-Refresh": "1" } };
  const html = await fetch(`?tables=${typed}`, options).then((reply) => reply.text()).catch(() => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelectorAll(".lasts");
  const shown = document.querySelectorAll(".lasts");
  if (tables.value !== typed || fresh.length !== shown.length) return;
  shown.forEach((line, place) => (line.textContent = fresh[place].textContent));
});
