// One request to the API, sent again while the server is out of reach.
// Every request that the table makes is safe to repeat: it reads, or has a version or a key.

import { showConnection } from "../page/notices.js";
import { isOutage, Problem } from "./problem.js";
import { noteServerTime, pause } from "./time.js";

/**
 * @typedef {object} Options
 * @property {object} [body] Makes it a POST.
 * @property {string} [token]
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 * @property {number} [seconds] How long to wait for each answer.
 * @property {number} [tries]
 */

const LONGEST_PAUSE = 3;

/**
 * @param {string} path After /v1/.
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function request(path, options = {}) {
  const { tries = 12, signal } = options;
  for (let tried = 1; ; tried++) {
    try {
      const answer = await once(path, options);
      showConnection(true);
      return answer;
    } catch (error) {
      signal?.throwIfAborted();
      // A bug in the server is unlikely to pass, unlike a restart.
      const again = isOutage(error) && tried < (error.code === "internal_error" ? Math.min(tries, 3) : tries);
      if (tries > 1) showConnection(!again);
      if (!again) throw error;
      await pause(Math.max(error.retryAfter, backOff(tried)), signal);
    }
  }
}

/** Seconds, spread out so that the players of a restarted server do not all come back at once. */
export const backOff = (/** @type {number} */ failures) =>
  Math.min(LONGEST_PAUSE, 0.2 * 2 ** failures) * (0.5 + Math.random() / 2);

/**
 * @param {string} path
 * @param {Options} options
 */
async function once(path, { body, token, headers, signal, seconds = 20 }) {
  signal?.throwIfAborted();
  // A connection that has died in silence never fails by itself.
  const attempt = new AbortController();
  const stop = () => attempt.abort();
  const timer = setTimeout(stop, seconds * 1000);
  signal?.addEventListener("abort", stop);
  try {
    const response = await fetch(`v1/${path}`, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: {
        ...(body && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
        ...headers,
      },
      // Otherwise a browser makes tabs that ask for the same address queue behind each other.
      cache: "no-store",
      signal: attempt.signal,
    });
    noteServerTime(response);
    if (!response.ok) throw await problemIn(response);
    return response.status === 204 ? undefined : await response.json();
  } catch (error) {
    throw error instanceof Problem ? error : new Problem({ status: 0, code: "unreachable" });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}

/**
 * A proxy's error page is no problem document.
 * @param {Response} response
 */
async function problemIn(response) {
  const document = await response.json().catch(() => ({}));
  const retryAfter = Number(response.headers.get("Retry-After")) || 0;
  return new Problem({ code: "unexpected", ...document, status: response.status }, retryAfter);
}
