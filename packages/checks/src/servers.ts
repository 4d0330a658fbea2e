import { counted, duration, type Finding, isSetupError, ok, problem, warning } from "@hookwell/core";
import * as db from "@hookwell/db";
import type { Queues } from "@hookwell/queue";
import { describeFailure, findOutage, traceError } from "@hookwell/service";
import { readServerFacts, type ServerFacts } from "./read-servers.ts";

const MAX_SKEW_SECONDS = 5;

// Only the code, since a driver's message may quote the URL.
const because = (error: unknown) => (traceError(error).code ? ` (${traceError(error).code})` : "");

/** The server read its clock at some moment between the two readings of ours. */
function checkClock(server: Date, askedMs: number, answeredMs: number): Finding {
  const ahead = (askedMs - server.getTime()) / 1000;
  const behind = (server.getTime() - answeredMs) / 1000;
  const skew = Math.max(ahead, behind);
  if (skew <= MAX_SKEW_SECONDS) return ok("clock", "This machine and Postgres agree on the time.");
  return problem(
    "clock",
    `This machine's clock is ${duration(skew)} ${ahead > 0 ? "ahead of" : "behind"} that of Postgres.`,
    "Turn on time synchronisation (NTP) on both and on ingest's machines, where a wrong clock refuses real deliveries.",
    { code: "clock_skew", link: "rejections?code=timestamp_outside_window" },
  );
}

function checkDurability({ unsafeSettings }: ServerFacts): Finding[] {
  if (unsafeSettings.length === 0) return [ok("durability", "Commits reach the disk before they are acknowledged.")];
  return unsafeSettings.map((name) =>
    problem(
      "durability",
      `${name} is off, so a crash of Postgres or its machine can lose events that were acknowledged.`,
      `Set ${name} = on in the server's settings, and undo any ALTER DATABASE or ALTER ROLE that turns it off.`,
      { code: "not_durable", about: name },
    ),
  );
}

function cannotStore(error: unknown): Finding {
  const explained = db.explainDatabaseError(error);
  const [cause, remedy] = isSetupError(explained)
    ? [`Postgres cannot be used${because(error)}.`, explained.message]
    : [describeFailure("Postgres", error), findOutage(error)?.remedy ?? "Start Postgres, or correct DATABASE_URL."];
  return problem("postgres", `${cause} Until that is fixed, ingest answers 503, and vendors must retry.`, remedy, {
    code: "postgres_unusable",
  });
}

function checkIsolation(level: string): Finding[] {
  if (level === "read committed") return [];
  return [
    warning(
      "postgres",
      `Transactions are ${level} by default, which Hookwell cannot change through a pooler. Some will fail and be retried.`,
      "Run ALTER ROLE ... SET default_transaction_isolation = 'read committed' for Hookwell's user.",
      { code: "isolation_level" },
    ),
  ];
}

/** `usable` says whether our tables can be read. */
export async function checkPostgres(sql: db.Database): Promise<{ findings: Finding[]; usable: boolean }> {
  try {
    const missing = await db.countMissingMigrations(sql);
    const askedMs = Date.now();
    const facts = await readServerFacts(sql);
    const clock = checkClock(facts.now, askedMs, Date.now());
    const answers = ok("postgres", `Postgres ${facts.version} answers.`);
    const findings = [
      missing === 0 ? await db.checkCanStore(sql).then(() => answers, cannotStore) : answers,
      ...checkIsolation(await db.readDefaultIsolation(sql)),
      missing === 0
        ? ok("migrations", "The database is up to date.")
        : problem("migrations", `The database lacks ${counted(missing, "migration")}.`, "Run `hookwell migrate`.", {
            code: "migrations_missing",
          }),
      ...checkDurability(facts),
      clock,
    ];
    return { findings, usable: missing === 0 };
  } catch (error) {
    return { findings: [cannotStore(error)], usable: false };
  }
}

export async function checkQueue(queues: Queues): Promise<Finding> {
  if (!queues.exists) return ok("queue", "There is no queue, so work is found by drains or by polling.");
  try {
    await queues.waitForFirstAttempt();
    await queues.ping();
    const policy = await queues.evictionPolicy();
    if (policy === undefined) return ok("queue", "The queue answers.");
    if (policy === "noeviction") return ok("queue", "Redis answers, and evicts nothing.");
    return warning(
      "queue",
      `Redis's maxmemory-policy is ${policy}, so it may drop jobs. No event is lost, but runs wait for the sweep.`,
      "Set maxmemory-policy to noeviction.",
      { code: "queue_evicts", link: "queues" },
    );
  } catch (error) {
    return problem(
      "queue",
      `The queue cannot be used${because(error)}. Events are still stored and handled, but later, because workers find them only by polling.`,
      isSetupError(error) ? error.message : "Start Redis, or correct REDIS_URL. Every process reconnects by itself.",
      { code: "queue_unusable", link: "handlers" },
    );
  }
}
