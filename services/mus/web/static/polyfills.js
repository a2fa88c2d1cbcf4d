// Supplies what iOS 15.0 to 15.3 lack and the pages cannot do without.

const dialogs = Object.getPrototypeOf(document.createElement("dialog"));

// <dialog> is an unknown element there. parts.css lays it over the page by its class.
if (!dialogs.showModal) {
  dialogs.showModal = function () {
    this.classList.add("emulated");
    for (const [name, value] of [["open", ""], ["role", "dialog"], ["aria-modal", "true"]]) this.setAttribute(name, value);
    this.querySelector("button")?.focus();
  };
  dialogs.close = function () {
    if (!this.hasAttribute("open")) return;
    this.removeAttribute("open");
    this.dispatchEvent(new Event("close"));
  };
  addEventListener("keydown", ({ key }) => key === "Escape" && document.querySelector("dialog[open]")?.close());
}

// A submit event does not name its button there. Enter in a field also clicks that button first.
let pressed = null;
addEventListener("click", ({ target }) => (pressed = target.closest("button")), true);
addEventListener(
  "submit",
  (event) => {
    if (!event.submitter && pressed?.form === event.target) Object.defineProperty(event, "submitter", { value: pressed });
  },
  true,
);
