// Restores Hookwell's database from a backup that is a few seconds old, under running processes. The app's databases
// keep what handlers have written since. The vendors then send again what was acknowledged after the backup began, as
// an operator would ask them to, and none of it may have a second effect.
import { Agent } from "node:http";
import type { SignedDelivery } from "@hookwell/local";
import { post, until } from "../../tests/harness/rig/index.ts";
import type { Cluster } from "../cluster.ts";
import type { Random } from "../random.ts";
import { readCommits, SELECT_MAILS } from "../tasks/mail-service.ts";
import { AIM_MS } from "./fault.ts";

const SOCKETS = 50;

/** The evidence is an effect in each app database that the backup knows nothing of. */
export async function restoreFromBackup(cluster: Cluster, random: Random): Promise<boolean> {
  const { database, apps, ingests, report } = cluster;
  const earlierMails = new Set((await readCommits(cluster)).map((commit) => commit.attemptId));
  const journal: SignedDelivery[] = [];
  for (const ingest of ingests) ingest.journal = journal;
  const backedUpAt = Date.now();
  await database.backUp();
  const newest = () =>
    Promise.all(apps.map(async ({ query }) => Number((await query("select max(n) as n from effects"))[0]?.n)));
  const before = await until(() => newest().catch(() => undefined));
  const hasLaterEffects = async () => (await newest()).every((n, index) => n > (before?.[index] ?? n) + 20);
  const landed = await until(() => hasLaterEffects().catch(() => false), { deadlineMs: 3 * AIM_MS, everyMs: 200 });

  // Senders wait meanwhile. A copy with a new id would otherwise take the place of its lost original.
  const urls = ingests.map(({ url }) => url as string);
  for (const ingest of ingests) ingest.url = undefined;
  await until(() => ingests.every(({ deliveries }) => deliveries.size === 0));
  const readReplaced = await database.restore();

  const agent = new Agent({ keepAlive: true, maxSockets: SOCKETS });
  const lost = random.shuffle(journal);
  async function sendAgain(url: string): Promise<void> {
    for (let next = lost.pop(); next; next = lost.pop()) {
      const delivery = next;
      if (await until(async () => (await post(agent, url, delivery)).status === 200, { everyMs: 250 })) continue;
      return report("stuck", "a delivery was never acknowledged after a restore");
    }
  }
  await Promise.all(Array.from({ length: SOCKETS }, (_, index) => sendAgain(urls[index % urls.length] as string)));
  agent.destroy();
  for (const [index, ingest] of ingests.entries()) Object.assign(ingest, { url: urls[index], journal: undefined });
  // Waiting for this here would shorten the measured time to resume.
  const mails = readReplaced(SELECT_MAILS).then(
    (rows) => rows.map(({ mail }) => JSON.parse(mail)),
    (error) => {
      report("untested", `the database that a restore replaced could not be read: ${error}`);
      return [];
    },
  );
  cluster.restores.push({ backedUpAt, resentAt: Date.now(), earlierMails, mails });
  return landed === true;
}
