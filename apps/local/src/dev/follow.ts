// Runs a Follower beside the worker, and prints what it does.
import { SetupError } from "@hookwell/core";
import { closeDatabase, Keyring, openDatabase } from "@hookwell/db";
import {
  encryptionKeys,
  type Health,
  type Lifecycle,
  type Project,
  readSetting,
  settlesWithin,
} from "@hookwell/service";
import { type Copy, Follower, type FollowObserver, type FollowTarget } from "@hookwell/transfer";
import { line, orderingLines, print } from "./lines.ts";

/** How long start-up waits to hear whether the other admin refuses. After that, a refusal is only printed. */
const FIRST_ANSWER_MS = 5000;

export interface FollowPlan {
  target: FollowTarget;
  token: string;
  /** Whether a refusal ends the command. */
  isFirstLoad: boolean;
}

export function readFollowToken(): string {
  const token = readSetting("HOOKWELL_FOLLOW_TOKEN");
  // fetch would quote a header that it cannot send, and so put the token in an error.
  if (token && /^[ -~]+$/.test(token)) return token;
  throw new SetupError("Set HOOKWELL_FOLLOW_TOKEN to an operator's token for the admin that --follow names.");
}

function isOwnAdmin(url: string, adminUrl: string): boolean {
  const originOf = (text: string) => new URL(text).origin.replace("//localhost:", "//127.0.0.1:");
  return originOf(url) === originOf(adminUrl);
}

const copyLine = ({ outcome, id, idThere, source, type, key, note }: Copy) =>
  line(outcome, source, id ? `event ${id} (${idThere} there)` : `event ${idThere} there`, type, `key ${key}`, note);

/**
 * Call it before the worker starts, so that no handler runs if both sides have one database. Returns the function that
 * starts copying, which needs the worker: an event gets runs only for the handlers that are registered.
 *
 * A copy keeps its key, type, tenant and mode's mark, and the local source's `filter` and `mode` apply to it. Tasks and
 * timers are not copied, because local handlers make their own. The answer to a notice is another event, which `--id`,
 * `--key` and `--type` leave out, so select it with `--entity` and `--since`.
 */
export async function prepareToFollow(
  lifecycle: Lifecycle,
  options: Project & { databaseUrl: string },
  { target, token, isFirstLoad }: FollowPlan,
  adminUrl: string,
) {
  if (isOwnAdmin(target.url, adminUrl)) {
    throw new SetupError("--follow names the admin of this `hookwell dev`. Give the URL of another Hookwell's admin.");
  }
  const keyring = new Keyring(encryptionKeys(options));
  const sql = openDatabase(options.databaseUrl, { name: "follow", connections: 1, timeoutSeconds: 30 });
  lifecycle.afterStop(() => closeDatabase(sql));
  const follower = new Follower({ sql, keyring, config: options.config, stopping: lifecycle.stopping }, target, token);
  if (isFirstLoad) {
    const checking = follower.check();
    if (await settlesWithin(FIRST_ANSWER_MS, checking)) await checking;
  }

  return (worker: Health & { poll(): Promise<unknown> }) => {
    const observer: FollowObserver = {
      isReady: async () => !(await worker.readiness()),
      onNews: (kind, text) => print([line(kind, text)]),
      onCopied({ source, copies, records }) {
        print([...copies.map(copyLine), ...orderingLines(source, records)]);
        // The worker's own poll finds the runs if this one fails.
        worker.poll().catch(() => {});
      },
    };
    const copying = follower.run(observer);
    lifecycle.onStop(() => copying);
  };
}
