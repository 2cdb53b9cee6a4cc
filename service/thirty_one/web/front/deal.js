// Creating a game and going to it, by way of a key if the server wants one.

import { closer, openDialog } from "../page/dialog.js";
import { el } from "../page/dom.js";
import { gameLink } from "../page/links.js";
import { recall, remember } from "../page/memory.js";
import { isProblem } from "../server/problem.js";
import { create } from "../server/seats.js";

/**
 * @param {object} settings
 * @returns {Promise<void>}
 */
export async function deal(settings) {
  try {
    location.hash = gameLink(await create(settings));
  } catch (error) {
    if (!isProblem(error, "bad_api_key")) throw error;
    const key = await askForKey(Boolean(recall("api-key")));
    remember("api-key", key);
    if (key) await deal(settings);
  }
}

/** @param {boolean} refused Whether a key was sent. */
async function askForKey(refused) {
  // A header cannot carry every character.
  const attributes = {
    type: "password",
    required: true,
    pattern: "[ -~]+",
    autocomplete: "off",
    autofocus: true,
  };
  const input = /** @type {HTMLInputElement} */ (el("input", attributes));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    dialog.close("use");
  };
  const why = refused ? "The server did not accept that key." : "This server needs a key to create a game.";
  const form = el(
    "form.stack",
    { id: "key-form", onsubmit },
    el("p", {}, why, " Its operator can give you one. Joining a game needs none."),
    el("label.field", {}, "API key", input),
  );
  const buttons = [closer("Cancel", "", false), el("button.primary", { form: "key-form" }, "Use this key")];
  const { dialog, closed } = openDialog("question", "A key, please", form, buttons);
  return (await closed) ? input.value.trim() : undefined;
}
