// Signs in with a provider's ID token, then blocks and reports an account, on the generated TypeScript types.
// npx --prefix examples tsc --project examples && node examples/dist/sign-in.js SERVER ID_TOKEN ACCOUNT_ID

import createClient from "openapi-fetch";
import type { paths } from "../build/clients/typescript/schema.js";

const [baseUrl, id_token, account_id] = process.argv.slice(2);

const session = await createClient<paths>({ baseUrl }).POST("/v1/sessions", {
  body: { id_token, device: "TypeScript" },
});
if (session.error) throw new Error(session.error.detail);
const me = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${session.data.token}` } });

const block = await me.PUT("/v1/me/blocks/{account_id}", { params: { path: { account_id } } });
if (block.error) throw new Error(block.error.detail);

const report = await me.POST("/v1/reports", { body: { reason: "name", account_id } });
if (report.error) throw new Error(report.error.detail);
console.log(`${session.data.account.name} filed report ${report.data.id}`);
