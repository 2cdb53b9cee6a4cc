// Checks that every deck and new stock in a game's record follows from its seed, as in docs/records.md.
// It does not check the moves: `thirty-one verify` does. Usage: node examples/check-decks.mjs record.json
import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";

/** @type {(message: string) => never} */
const fail = (message) => { console.error(message.replace(/\s+/g, " ")); process.exit(1); };
/** @type {(...parts: (Buffer | string)[]) => Buffer} */
const sha256 = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest();

/** @type {(seed: Buffer, label: string) => Generator<number, never>} */
function* words(seed, label) {
  for (let b = 0; ; b++) {
    const block = createHmac("sha256", seed).update(`${label}:${b}`).digest();
    for (let at = 0; at < 32; at += 4) yield block.readUInt32BE(at);
  }
}

/** @type {Map<string, number>} How many ranks each variant's pack has, from the ace down. */
const RANKS_IN_PACK = new Map([["classic", 13], ["scat", 13], ["schwimmen", 8]]);

/** @type {(variant: string, stream: Generator<number, never>, top?: string[]) => string[]} */
function deck(variant, stream, top = []) {
  const ranks = "A K Q J 10 9 8 7 6 5 4 3 2".split(" ").slice(0, RANKS_IN_PACK.get(variant));
  const cards = shuffled([..."SHDC"].flatMap((suit) => ranks.map((rank) => rank + suit)), stream);
  return [...top, ...cards.filter((card) => !top.includes(card))];
}

/** @type {(cards: string[], stream: Generator<number, never>) => string[]} Shuffles them in place. */
function shuffled(cards, stream) {
  for (let i = cards.length - 1; i > 0; i--) {
    const n = i + 1;
    let word = stream.next().value;
    while (word >= 2 ** 32 - (2 ** 32 % n)) word = stream.next().value; // These would favour low indexes.
    [cards[i], cards[word % n]] = [cards[word % n], cards[i]];
  }
  return cards;
}

/** @type {(record: any) => string} Says what it checked. Throws if the record is malformed. */
function check({ format, seed: hex, commitment, events }) {
  if (format !== 1 || !/^[0-9a-f]{64}$/.test(hex)) throw new Error("it needs format 1 and a seed in hex");
  if (events?.[0]?.kind !== "created" || events.at(-1)?.kind !== "game_ended")
    throw new Error("its events must run from created to game_ended");
  const [created] = events, { deal } = created, seed = Buffer.from(hex, "hex");
  if (!RANKS_IN_PACK.has(created.variant) || created.shuffle_version !== 1)
    fail(`Event ${created.version}: this checker does not know the game's variant or shuffle_version.`);
  if ([commitment, created.commitment].some((shown) => shown !== sha256(seed).toString("hex")))
    fail(`Event ${created.version}: the commitment is not the hash of the seed.`);
  if (deal?.seed != null && !sha256(deal.seed).equals(seed))
    fail(`Event ${created.version}: the seed is not the hash of deal.seed.`);
  let entropy = Buffer.alloc(32), round = 0, restock = 0, stocks = 0;
  /** @type {string[]} The discards, upcard last. */
  let pile = [];
  for (const event of events) {
    if (["created", "joined"].includes(event.kind) && event.entropy != null)
      entropy = sha256(entropy, event.entropy);
    if (event.kind === "drew" && event.source === "upcard") pile.pop();
    if (event.kind === "discarded") pile.push(event.card);
    if (event.kind === "restocked") {
      const stream = words(seed, `stock:${entropy.toString("hex")}:${round}:${++restock}`);
      const stock = shuffled(pile.splice(0, pile.length - 1), stream);
      if (JSON.stringify(event.cards) !== JSON.stringify(stock) || event.stock !== stock.length)
        fail(`Event ${event.version}: this stock of round ${round} does not follow from the seed.`);
      stocks++;
    }
    if (event.kind !== "dealt") continue;
    // Counted here, or a server could pick the round number whose deck it likes.
    if (event.round !== ++round) fail(`Event ${event.version}: this should be round ${round}.`);
    const stream = words(seed, `deck:${entropy.toString("hex")}:${round}`);
    const expected = deck(created.variant, stream, deal?.decks?.[round - 1]);
    if (JSON.stringify(event.deck) !== JSON.stringify(expected))
      fail(`Event ${event.version}: the deck of round ${round} does not follow from the seed.`);
    pile = [event.upcard];
    restock = 0;
  }
  return `${round} decks` + (stocks ? ` and ${stocks} new stocks` : "");
}

const path = process.argv[2] ?? fail("Usage: node examples/check-decks.mjs record.json");
let problem = "cannot be read";
try {
  const bytes = readFileSync(path);
  problem = "is not JSON in UTF-8 or UTF-16LE";
  // JSON starts with an ASCII character, so UTF-16LE with no byte order mark has a zero second byte.
  const encoding = bytes[0] === 0xff || bytes[1] === 0 ? "utf-16le" : "utf-8";
  const record = JSON.parse(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  problem = "is not a format-1 record";
  console.log(`All ${check(record ?? {})} follow from the seed.`);
} catch (error) {
  fail(`${path} ${problem}: ${/** @type {Error} */ (error).message}`);
}
