import { expect, inject, onTestFinished, test, vi } from "vitest";
import { createDatabase, runOn } from "../harness/databases.ts";
import { check, startRecipes, TABLES } from "./recipes.ts";

test.for([
  ["a write through tx happens once", undefined, 1],
  [
    "a write through the pool happens twice",
    { "tx.query(": "pool.query(", "  database: fromPg(pool, { receipts: true }),\n": "" },
    2,
  ],
])("when the app's database commits and Hookwell does not hear of it, %s", async ([, edits, rows]) => {
  const app = await createDatabase(inject("postgresUrl"), { migrated: false });
  onTestFinished(app.drop);
  await runOn(app.url, TABLES);
  vi.stubEnv("APP_DATABASE_URL", app.url);
  let isReplyLost = false;
  let pool;
  onTestFinished(() => pool.end());

  /** Fails the first statement after which another connection can see the row. */
  function loseReply(client) {
    const query = client.query.bind(client);
    client.query = (text, values, callback) => {
      const reply = query(text, values).then(async (result) => {
        if (isReplyLost || !/^commit|into history/.test(text.text ?? text)) return result;
        if ((await runOn(app.url, "select from history")).length === 0) return result;
        isReplyLost = true;
        throw new Error("The reply was lost.");
      });
      return callback ? void reply.then((result) => callback(null, result), callback) : reply;
    };
  }
  function choose(code) {
    pool = code.pool.on("connect", loseReply);
    return [code.keepHistory];
  }
  const { kyc, deliver, drained, sql } = await startRecipes(["history.ts"], choose, { edits });

  await deliver(kyc, check("approved"));
  await drained();
  expect(isReplyLost).toBe(true);
  expect(await sql`select state from hookwell.runs`).toEqual([{ state: "done" }]);
  expect(await runOn(app.url, "select from history")).toHaveLength(rows);
});
