import { expect, test } from "vitest";
import { startMockServer } from "../harness/mock-server.ts";
import { until } from "../harness/stack.ts";
import { ADD_ADA, check, startRecipes } from "./recipes.ts";

/** `emails` are those that a service which honours the idempotency key would send. It accepts the first, but answers 500. */
async function startEmails(edits) {
  const service = await startMockServer(() => ({ status: service.requests.length === 1 ? 500 : 200 }));
  const app = await startRecipes(
    ["checks.ts", "emails.ts"],
    (code) => [code.saveCheck, code.welcome, code.remind, code.sendEmail],
    {
      edits: { "https://mail.example": service.url, ...edits },
    },
  );
  await app.sql.unsafe(ADD_ADA);
  const byKey = () => new Map(service.requests.map(({ headers, body }) => [headers["idempotency-key"], body]));
  return { ...app, emails: () => [...byKey().values()].map((body) => JSON.parse(body)) };
}

/** The first approval's attempts cannot commit. The user is then reviewed and approved twice more. */
async function approveRepeatedly({ kyc, deliver, drained, failed, sql, emails }) {
  await sql.unsafe(`
    create function refuse() returns trigger language plpgsql as $$ begin raise 'The commit fails.'; end $$;
    create constraint trigger refuse after insert on welcomes initially deferred for each row execute function refuse()`);
  await deliver(kyc, check("approved", 5));
  await failed("welcome", "The commit fails.");
  const beforeCommit = emails().length;
  await deliver(kyc, check("in_review", 4));
  await drained();
  await sql`drop trigger refuse on welcomes`;
  for (const event of [check("approved", 3), check("in_review", 2), check("approved", 1)]) {
    await deliver(kyc, event);
    await drained();
  }
  return { beforeCommit, emails: emails() };
}

const WELCOME = { to: "ada@example.com", template: "welcome" };

test("a user gets one welcome, after the commit, despite failed commits, a lost reply and more approvals", async () => {
  expect(await approveRepeatedly(await startEmails())).toEqual({ beforeCommit: 0, emails: [WELCOME] });
});

test("a handler that sends the welcome itself sends two, and the first before any commit", async () => {
  const app = await startEmails({
    "run({ entity, tx, enqueue }) {\n    if": "run({ entity, tx, idempotencyKey }) {\n    if",
    'enqueue(sendEmail, { to: user.email, template: "welcome" })': `sendEmail.run({ data: ${JSON.stringify(WELCOME)}, idempotencyKey })`,
  });
  expect(await approveRepeatedly(app)).toEqual({ beforeCommit: 1, emails: [WELCOME, WELCOME] });
});

test("an unfinished check gets one reminder, and one whose start is reported after its end gets none", async () => {
  const { kyc, deliver, drained, sql, emails } = await startEmails();
  await sql`insert into users values ('bob', 'bob@example.com')`;
  await sql`insert into checks (id, user_id) values ('ver_2', 'bob')`;
  await deliver(kyc, check("declined", 1, "ver_2"));
  await deliver(kyc, check("in_progress", 26, "ver_2"));
  await deliver(kyc, check("not_started", 25));
  await until(() => emails().length > 0);
  await deliver(kyc, check("in_progress", 24.5));
  await drained();
  expect(emails()).toEqual([{ to: "ada@example.com", template: "finish-your-check" }]);
  const waiting = await sql`select from hookwell.runs where handler = 'remind' and state in ('scheduled', 'pending')`;
  expect(waiting).toHaveLength(0);
});

test.for([
  ["has started a second check", "insert into checks (id, user_id) values ('ver_2', 'ada')", "expired"],
  ["was deleted", "delete from users", "approved"],
])("if the user %s, the old check's timer and late event end without an email", async ([, change, status]) => {
  const { kyc, play, sql, emails } = await startEmails();
  await sql.unsafe(change);
  await play(kyc, check("in_progress", 25));
  await until(
    async () => (await sql`select from hookwell.runs where handler = 'remind' and state = 'done'`).length > 0,
  );
  await play(kyc, check(status));
  expect(await sql`select status from checks where id = 'ver_1'`).toEqual([{ status }]);
  expect(await sql`select error from hookwell.runs where error is not null`).toEqual([]);
  expect(emails()).toEqual([]);
});
