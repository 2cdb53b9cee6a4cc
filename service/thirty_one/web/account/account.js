// The account's screen: its name and ratings, its devices, and erasing it.
/** @import {Account, Screen} from "../types.js" */
/** @import {StoredAccount} from "../server/account.js" */

import { confirmed } from "../page/dialog.js";
import { el } from "../page/dom.js";
import { action, notify } from "../page/notices.js";
import { eraseAccount, guestsAreOn, readAccount, rename, storedAccount } from "../server/account.js";
import { isProblem } from "../server/problem.js";
import { explain } from "../words/problems.js";
import { enterCodeSection, otherDevicesSection } from "./devices.js";
import { ratingList } from "./ratings.js";

/** @type {Screen} */
export async function accountPage(root, _, signal) {
  async function refresh() {
    /** @type {Account | undefined} */
    let account;
    let ban = "";
    try {
      account = storedAccount() && (await readAccount({ signal }));
    } catch (error) {
      if (!isProblem(error, "bad_token", "banned")) throw error;
      if (isProblem(error, "banned")) ban = explain(error);
    }
    const signedIn = storedAccount();
    root.replaceChildren(
      el(
        "div.sheet.account",
        {},
        el("h1", {}, "Your account"),
        ban ? el("p.warning", {}, ban) : el("p.aside", {}, introduction(Boolean(account))),
        account && [nameForm(account), section("Ratings", ratingList(account.ratings))],
        account && section("Your other devices", otherDevicesSection()),
        guestsAreOn() && section("Coming from another device?", enterCodeSection(refresh)),
        signedIn && eraseButton(signedIn, refresh),
      ),
    );
  }

  await refresh();
}

/** @param {boolean} exists */
function introduction(exists) {
  if (exists)
    return "It has no password. Clearing this site's data loses it, unless another device is linked.";
  return guestsAreOn()
    ? "You get one with your first game. It holds your games and ratings, and needs no password."
    : "This server makes no guest accounts. Your seats stay in this browser.";
}

/**
 * @param {string} title
 * @param {import("../types.js").Content} content
 */
const section = (title, content) => el("section.stack", {}, el("h2", {}, title), content);

/** @param {Account} account */
function nameForm({ name }) {
  const attributes = { value: name, required: true, maxlength: 40, autocomplete: "nickname", dir: "auto" };
  const input = /** @type {HTMLInputElement} */ (el("input", attributes));
  const onsubmit = action(async () => {
    await rename(input.value);
    notify("Saved. Games that have begun keep the old name.");
  });
  return el("form.share", { onsubmit }, el("label.field", {}, "Your name", input), el("button", {}, "Save"));
}

/**
 * @param {StoredAccount} account
 * @param {() => Promise<void>} refresh
 */
function eraseButton(account, refresh) {
  const consequence =
    "You leave its running games, and its ratings are gone. Your name is taken out of all its games, " +
    "and every linked device is signed out. This cannot be undone.";
  const onclick = action(async () => {
    if (!(await confirmed("Erase your account?", consequence, "Erase", "Keep it"))) return;
    const erased = await eraseAccount(account);
    await refresh();
    if (erased) notify("Your account is erased.");
    else
      notify("Nothing was erased: this browser was signed out. Erase the account on your other device.", 30);
  });
  return el("button.quiet.leave", { onclick }, "Erase my account");
}
