import postgres from "postgres";
import { expect, inject, onTestFinished, test } from "vitest";
import { BACKENDS, createStack, hasRedis, until } from "../harness/stack.ts";
import { startDestinations } from "./destinations.ts";
import { addDeadRun, makeHealthy, openWatchers } from "./watchers.ts";

async function startWatching(backend) {
  const [stack, destinations] = await Promise.all([createStack({ config: "", backend }), startDestinations()]);
  await makeHealthy(stack);
  const server = postgres(inject("postgresUrl"), { max: 1 });
  onTestFinished(() => server.end());
  const name = new URL(stack.databaseUrl).pathname.slice(1);
  const setDatabase = async (setting) => {
    await server.unsafe(`alter database ${name} ${setting}`);
    await server`select pg_terminate_backend(pid, 10000) from pg_stat_activity where datname = ${name}`;
  };
  const watchers = openWatchers(stack, destinations.options);
  await watchers.checkAfter(0);
  /** A connection that was ended comes back after a pause of its own. */
  const untilTold = (count) => until(() => watchers.checkAfter(5000).then(() => destinations.told().length >= count));
  return { stack, setDatabase, untilTold, ...destinations, ...watchers };
}

const OUTAGES = {
  "refuses connections": ["allow_connections false", "allow_connections true"],
  "is read-only": ["set default_transaction_read_only = on", "reset default_transaction_read_only"],
};

test.each(BACKENDS.flatMap((backend) => Object.keys(OUTAGES).map((outage) => [outage, backend])))(
  "three processes report once that Postgres %s, and once that it is back, on the %s queue",
  async (outage, backend) => {
    const { stack, setDatabase, settle, untilTold, told, counts, slack } = await startWatching(backend);
    const [begin, end] = OUTAGES[outage];
    await setDatabase(begin);
    await settle();
    expect(told()).toEqual(["started postgres_unusable"]);
    expect(JSON.stringify(slack.messages)).not.toContain(new URL(stack.databaseUrl).password);
    await setDatabase(end);
    await untilTold(2);
    await settle();
    expect(told()).toEqual(["started postgres_unusable", "resolved postgres_unusable"]);
    expect(counts()).toEqual([2, 2, 2]);
  },
);

test.runIf(hasRedis)("with Redis, processes that start during an outage of Postgres do not repeat it", async () => {
  const { stack, setDatabase, settle, untilTold, stopAll, add, told } = await startWatching("redis");
  await addDeadRun(stack);
  await settle();
  await setDatabase("allow_connections false");
  await settle();
  await stopAll();
  add();
  add();
  await settle();
  await setDatabase("allow_connections true");
  await untilTold(3);
  // The dead run could not be seen during the outage, which is not the same as being gone.
  expect(told()).toEqual(["started dead_runs", "started postgres_unusable", "resolved postgres_unusable"]);
});

test.runIf(hasRedis)("three processes report once that Redis is down, and once that it is back", async () => {
  const { stack, settle, untilTold, told } = await startWatching("redis");
  await stack.redis.stop();
  await settle();
  expect(told()).toEqual(["started queue_unusable"]);
  await stack.restartRedis();
  await untilTold(2);
  expect(told()).toEqual(["started queue_unusable", "resolved queue_unusable"]);
});
