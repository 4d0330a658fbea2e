// Runs the code of docs/recipes.md, with mocks on loopback for Stripe's API and the mail service.
import { drizzle } from "drizzle-orm/postgres-js";
import { defineConfig } from "hookwell";
import postgres from "postgres";
import { onTestFinished, vi } from "vitest";
import { API_KEY, startStripe } from "../current-state/stripe-api.ts";
import { blocksOf, writeExamples } from "../harness/doc-examples.ts";
import { startInProcess } from "../harness/in-process.ts";
import { until } from "../harness/stack.ts";

export const PAGE = "docs/recipes.md";

export const TABLES = blocksOf(PAGE, "sql")
  .filter((text) => text.startsWith("create table"))
  .join("");

export const ADD_ADA = `
  insert into users values ('ada', 'ada@example.com');
  insert into checks (id, user_id) values ('ver_1', 'ada');
  insert into customers values ('cus_of_sub_1', 'ada')`;

const SECRETS = { TODEN_SECRET: "toden", MAILLAND_SECRET: "mail", STRIPE_SECRET: "old", STRIPE_NEW_SECRET: "new" };

/** A run that waits for a row must not die while a busy machine holds up the test. */
const QUICK_RETRIES = { attempts: 1000, delayMs: 50, maxDelayMs: 50 };

export const check = (status, hoursAgo = 0, verificationId = "ver_1") => ({
  payload: { verificationId, status, changedAt: new Date(Date.now() - hoursAgo * 3_600_000).toISOString() },
});

/** The app's own Drizzle client. */
export function connectApp(url) {
  const client = postgres(url, { onnotice() {} });
  onTestFinished(() => client.end());
  return drizzle({ client });
}

/** The exports of those files of the page. A later file's export replaces an earlier one of the same name. */
export async function loadRecipes(files, edits) {
  const load = writeExamples(PAGE, edits);
  return Object.assign({}, ...(await Promise.all(["sources.ts", ...files].map(load))));
}

/** Starts an app with the page's tables, and with the handlers that `choose` takes from the files' exports. */
export async function startRecipes(files, choose, { edits, retry = QUICK_RETRIES } = {}) {
  const stripe = await startStripe();
  for (const [name, value] of Object.entries({ ...SECRETS, STRIPE_API_KEY: API_KEY })) vi.stubEnv(name, value);
  const key = 'key: env("STRIPE_API_KEY")';
  const code = await loadRecipes(files, { [key]: `${key}, baseUrl: "${stripe.url}"`, ...edits });
  const sources = [code.kyc, code.billing, code.mail ?? []].flat();
  const handlers = choose(code).map((handler) => ({ ...handler, retry }));
  const app = await startInProcess(defineConfig({ sources, handlers }), onTestFinished);
  await app.sql.unsafe(TABLES);
  const failed = (handler, text) =>
    until(async () => {
      const runs = await app.sql`select error from hookwell.runs where handler = ${handler}`;
      return runs.some(({ error }) => error?.includes(text));
    });
  const play = (source, draft) => app.deliver(source, draft).then(() => app.drained());
  return { ...app, ...code, stripe, failed, play };
}
