// The player's guest account: made at their first game, and the same on every device that they link.
/** @import {Account} from "../types.js" */
/** @import {Options} from "./request.js" */

import { notify } from "../page/notices.js";
import { ROOT, store, stored } from "../page/storage.js";
import { forgetGame, storedGames } from "../page/stored-games.js";
import { isProblem } from "./problem.js";
import { randomText } from "./random.js";
import { request } from "./request.js";
import { restartPolls } from "./tabs.js";

/** @typedef {{id: string, name: string, token: string}} StoredAccount */

const ENTRY = `account:${ROOT}`;

/** @returns {StoredAccount | undefined} */
export const storedAccount = () => stored(ENTRY);

export const guestsAreOn = () => document.body.dataset.guests === "on";

/** Guests who exist keep their accounts when the operator turns guests off. */
export const mayHaveAccount = () => guestsAreOn() || Boolean(storedAccount());

/** @returns {Record<string, string>} */
export const apiKeyHeader = () => (stored("api-key") ? { "X-API-Key": stored("api-key") } : {});

/**
 * A request with the account's token, if there is one.
 * @param {string} path
 * @param {Options} [options]
 */
export async function askAsAccount(path, options) {
  const token = storedAccount()?.token;
  try {
    return await request(path, { ...options, token });
  } catch (error) {
    if (token && isProblem(error, "bad_token") && forgetAccount(token))
      notify("This browser is signed out: its account was erased, or another device signed it out.");
    throw error;
  }
}

/**
 * The name goes too, or the next game would publish it again. False if the browser no longer has this token.
 * @param {string} token
 */
function forgetAccount(token) {
  if (storedAccount()?.token !== token) return false;
  for (const name of [ENTRY, `inbox:${ROOT}`, "name"]) store(name, undefined);
  // Seats with tokens of their own were never the account's.
  for (const game of storedGames()) if (!game.token) forgetGame(game.id);
  dispatchEvent(new StorageEvent("storage")); // the browser tells only the other tabs
  return true;
}

/**
 * @param {Options} [options]
 * @returns {Promise<Account>}
 */
export const readAccount = async (options) => noteName(await askAsAccount("me", options));

/**
 * @param {string} name
 * @returns {Promise<Account>}
 */
export async function rename(name) {
  const account = await askAsAccount("me", { method: "PATCH", body: { name } });
  store("name", account.name);
  return noteName(account);
}

/**
 * Takes over a name that was changed on another device, unless a new one has been typed here.
 * @param {Account} account
 */
function noteName(account) {
  const before = storedAccount();
  if (before?.id !== account.id) return account;
  if ((stored("name") ?? before.name) === before.name) store("name", account.name);
  store(ENTRY, { ...before, name: account.name });
  return account;
}

/**
 * The account, under the name that the player has typed. It is made now if there is none.
 * @returns {Promise<StoredAccount>}
 */
export async function ensureAccount() {
  const [known, name] = [storedAccount(), stored("name")];
  if (known) {
    await (name && name !== known.name ? rename(name) : readAccount()).catch((error) => {
      if (!isProblem(error, "bad_token")) throw error;
    });
  }
  if (!storedAccount()) {
    const headers = { ...apiKeyHeader(), "Idempotency-Key": randomText() };
    const made = await request("accounts", { body: { name: stored("name") }, headers });
    // Another tab may have been quicker, and have a seat with its guest already.
    if (!storedAccount()) signIn(made);
  }
  return /** @type {StoredAccount} */ (storedAccount());
}

/** The same, or nothing where no guest can be made: the seat's own token serves then. */
export async function accountIfPossible() {
  if (!mayHaveAccount()) return undefined;
  return ensureAccount().catch((error) => {
    if (storedAccount() || !isProblem(error, "guests_off", "bad_api_key", "rate_limited")) throw error;
    return undefined;
  });
}

/** @param {{account: Account, token: string}} answer */
function signIn({ account: { id, name }, token }) {
  store(ENTRY, { id, name, token });
  store("name", name);
  restartPolls();
}

/** @returns {Promise<{code: string, expires_at: string}>} */
export const createLinkCode = () => askAsAccount("me/link-codes", { body: {} });

/** @param {string} code */
export async function linkDevice(code) {
  signIn(await request("accounts/link", { body: { code }, headers: { "Idempotency-Key": randomText() } }));
}

export const signOutOtherDevices = () => askAsAccount("me/tokens", { method: "DELETE" });

/**
 * False if this browser was signed out, and so could not.
 * @param {StoredAccount} account
 */
export async function eraseAccount({ id, token }) {
  const erased = await request("me", { method: "DELETE", token }).then(
    () => true,
    // A resend gets this refusal, and so does a device that was signed out.
    (error) => (isProblem(error, "bad_token") ? isErased(id) : Promise.reject(error)),
  );
  forgetAccount(token);
  restartPolls();
  return erased;
}

const isErased = (/** @type {string} */ id) =>
  request(`accounts/${id}`).then(
    () => false,
    (error) => isProblem(error, "not_found") || Promise.reject(error),
  );
