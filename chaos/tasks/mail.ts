// The task that sends mail, and how the other handlers enqueue it.
import { randomUUID } from "node:crypto";
import { type BatchContext, defineTask, sql } from "hookwell";
import { type Mail, RETRY } from "../settings.ts";

const DELAY_MS = 1500;

export const sendMail = defineTask({
  name: "send-mail",
  // A mail that waits in a backlog could not show that its delay was ignored.
  concurrency: 16,
  retry: RETRY,
  async run({ data, tx, idempotencyKey, signal }) {
    await tx.execute(sql`insert into effects (handler, run) values ('send-mail', ${idempotencyKey})`);
    const reply = await fetch(process.env.CHAOS_MAIL_URL as string, {
      method: "POST",
      headers: { "idempotency-key": idempotencyKey },
      body: JSON.stringify(data),
      signal,
    });
    if (!reply.ok) throw new Error(`The mail service answered ${reply.status}.`);
  },
});

type Run = BatchContext["runs"][number];

/** Returns the mail as JSON. The caller stores it with its effect, which then shows which attempt committed. */
export async function enqueueMail({ enqueue, attempt, idempotencyKey }: Run, key?: string): Promise<string> {
  const delayMs = Math.random() < 0.25 ? DELAY_MS : 0;
  const name = key ?? idempotencyKey;
  const mail: Mail = { name, isKeyed: key !== undefined, attempt, attemptId: randomUUID(), at: Date.now(), delayMs };
  await enqueue(sendMail, mail, { key, delayMs });
  return JSON.stringify(mail);
}

/** For the handlers of the main sender. Each mail is one more run, so only troubled events, a few others and some entities get one. */
export async function enqueueMailIfDue(handler: string, run: Run): Promise<string | null> {
  const { event, entity } = run;
  if (!handler.includes("latest")) {
    const { trouble, batchTrouble } = event.payload;
    const isChosen = trouble !== "none" || event.key.endsWith("0");
    const isDue = batchTrouble !== "none" || (event.type === "verification.completed" && isChosen);
    return isDue ? enqueueMail(run) : null;
  }
  if (!entity || !/[0-2]$/.test(entity.id)) return null;
  // Handlers in all databases compete for a shared key. A key of one handler shows a loss that the others would hide.
  if (entity.status === "approved") return enqueueMail(run, `welcome/${entity.id}`);
  return entity.status === "declined" ? enqueueMail(run, `${handler}/${entity.id}`) : null;
}

/** Returns one mail or null for each run. */
export async function enqueueBatchMails(handler: string, runs: Run[]): Promise<(string | null)[]> {
  const mails = [];
  for (const run of runs) mails.push(await enqueueMailIfDue(handler, run));
  return mails;
}
