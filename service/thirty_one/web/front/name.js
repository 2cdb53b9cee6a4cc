import { el } from "../page/dom.js";
import { store, stored } from "../page/storage.js";

// The name is forgotten with its account, perhaps while a field shows it.
addEventListener("storage", () => {
  const field = document.querySelector("input[name=nickname]");
  if (field instanceof HTMLInputElement && !stored("name")) field.value = "";
});

/** The player's name, kept as it is typed for every game that they sit down at. */
export function nameField() {
  const oninput = (/** @type {Event} */ event) =>
    store("name", /** @type {HTMLInputElement} */ (event.target).value.trim() || undefined);
  const attributes = { value: stored("name"), maxlength: 40, autocomplete: "nickname", dir: "auto", oninput };
  return el(
    "label.field",
    {},
    "Your name",
    el("input", { ...attributes, name: "nickname", placeholder: "Optional" }),
  );
}
