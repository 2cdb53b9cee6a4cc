// A game of Schwimmen against the Basic bot on the generated TypeScript types, following the hints.
// make clients && npm --prefix examples run play [SERVER]

import createClient from "openapi-fetch";
import type { components, paths } from "../build/clients/typescript/schema.js";

function ok<T>({ data, error }: { data?: T; error?: components["schemas"]["Problem"] }): T {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

const baseUrl = process.argv[2] ?? "http://localhost:8031";
const seated = ok(
  await createClient<paths>({ baseUrl }).POST("/v1/games", {
    body: { name: "TypeScript", variant: "schwimmen", rules: { lives: 2 } },
  }),
);
const me = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${seated.token}` } });
const path = { id: seated.game.id };

let game = seated.game;
while (game.status === "waiting" || game.status === "playing") {
  let update: components["schemas"]["Update"];
  if (game.legal_moves.length > 0) {
    const [best] = ok(await me.GET("/v1/games/{id}/hint", { params: { path } })).moves;
    update = ok(await me.POST("/v1/games/{id}/moves", { params: { path }, body: best.move }));
  } else {
    const query = { after: game.version, wait: 30 };
    update = ok(await me.GET("/v1/games/{id}/events", { params: { path, query } }));
  }
  for (const { result } of update.events) {
    if (result) console.log(`Round ${result.number}:`, result.hands.map((hand) => hand.score).join(" to "));
  }
  game = update.game;
}

const standing = game.seats.map((seat) => `${seat.name} ${seat.out ? "out" : "in"}`).join(", ");
console.log(`Game ${game.id} is ${game.status}: ${standing}`);
