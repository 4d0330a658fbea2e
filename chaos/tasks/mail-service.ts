// A mail service that records every request. As with a real one, requests with the same idempotency key are one mail.
import { json } from "node:stream/consumers";
import { groupBy } from "@hookwell/core";
import { type Rig, serveMock, until } from "../../tests/harness/rig/index.ts";
import type { Cluster } from "../cluster.ts";
import type { Report } from "../findings.ts";
import { Random } from "../random.ts";
import type { Mail } from "../settings.ts";

export interface MailCounts {
  sent: number;
  keyed: number;
  delayed: number;
  /** Those of a run whose first attempt had failed. */
  afterRetry: number;
  /** Requests whose idempotency key the service already knew. */
  repeats: number;
}

type Request = Mail & { idempotencyKey: string; receivedAt: number };
type Commit = Mail & { handler: string };

export const SELECT_MAILS = "select handler, mail from effects where mail is not null";

const countKeys = (requests: readonly Request[]) => new Set(requests.map((request) => request.idempotencyKey)).size;

export async function readCommits({ database, apps }: Cluster): Promise<Commit[]> {
  const inApps = apps.map(({ query }) => until(() => query(SELECT_MAILS).catch(() => undefined)));
  const rows = await Promise.all([database.sql.unsafe(SELECT_MAILS), ...inApps]);
  return rows.flatMap((some) => (some ?? []).map(({ handler, mail }) => ({ handler, ...JSON.parse(mail) })));
}

export class MailService {
  url = "";
  readonly #requests: Request[] = [];

  static async start(rig: Rig, seed: number): Promise<MailService> {
    const service = new MailService();
    const random = new Random(seed, "mail failures");
    service.url = await serveMock(rig, async (incoming, outgoing) => {
      const receivedAt = Date.now();
      // A worker may be killed in the middle of its request.
      const mail = (await json(incoming).catch(() => undefined)) as Mail | undefined;
      if (!mail) return;
      service.#requests.push({ ...mail, idempotencyKey: String(incoming.headers["idempotency-key"]), receivedAt });
      // The mail is sent and the task fails, so its retry must have the same key.
      outgoing.writeHead(random.chance(0.05) ? 500 : 204).end();
    });
    return service;
  }

  async verify(cluster: Cluster): Promise<MailCounts> {
    const { apps, restores, report } = cluster;
    const commits = await readCommits(cluster);
    // A restore undoes commits whose mail has already left.
    const undone = (await Promise.all(restores.map((restore) => restore.mails))).flat();
    this.#verifyRequests(new Set([...commits, ...undone].map((mail) => mail.attemptId)), report);

    const byName = groupBy(this.#requests, (request) => request.name);
    const isInRestore = ({ attemptId, at }: Commit) =>
      restores.some(({ earlierMails, resentAt }) => !earlierMails.has(attemptId) && at < resentAt);
    const describe = (commit: Commit) =>
      `${commit.handler} at ${new Date(commit.at).toISOString()}${isInRestore(commit) ? ", during a restore" : ""}`;
    // The app's database keeps the commit, but its task was only in the database that the restore replaced.
    const mayBeLost = (commit: Commit) =>
      isInRestore(commit) && apps.some(({ name }) => commit.handler.startsWith(`${name}-`));
    for (const [name, alike] of groupBy(commits, (commit) => commit.name)) {
      const keys = countKeys(byName.get(name) ?? []);
      if (keys === 1 || (keys === 0 && alike.every(mayBeLost))) continue;
      report(keys === 0 ? "lost" : "doubled", `${name} has ${keys} mails, from ${alike.map(describe).join("; ")}`);
    }

    const counts = {
      sent: countKeys(this.#requests),
      keyed: countKeys(this.#requests.filter((request) => request.isKeyed)),
      delayed: countKeys(this.#requests.filter((request) => request.delayMs > 0)),
      afterRetry: countKeys(this.#requests.filter((request) => request.attempt > 1)),
      repeats: this.#requests.length - countKeys(this.#requests),
    };
    for (const [what, count] of Object.entries(counts)) if (count === 0) report("untested", `mails: 0 ${what}`);
    return counts;
  }

  #verifyRequests(committedAttempts: ReadonlySet<string>, report: Report): void {
    for (const { name, attemptId, at, delayMs, receivedAt } of this.#requests) {
      if (!committedAttempts.has(attemptId)) report("wrong", `${name} was mailed by an attempt that did not commit`);
      if (receivedAt < at + delayMs) report("wrong", `${name} was mailed ${at + delayMs - receivedAt} ms early`);
    }
    for (const [key, requests] of groupBy(this.#requests, (request) => request.idempotencyKey)) {
      const names = new Set(requests.map((request) => request.name));
      if (names.size > 1) report("lost", `${names.size} different mails share the key ${key}`);
    }
  }
}
