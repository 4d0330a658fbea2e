import { randomUUID } from "node:crypto";
import { redisBackend } from "../../packages/queue/src/redis-backend.ts";
import { sleep } from "../harness/rig/index.ts";
import { until } from "../harness/stack.ts";

/** A queue and its worker, with no Postgres to make up for them: a job that arrives has gone through Redis. */
export function openQueue(rig, url) {
  const errors = [];
  const taken = new Set();
  const backend = redisBackend(url, (error) => errors.push(error));
  let isClosed = false;
  function close() {
    isClosed = true;
    return backend.close();
  }
  rig.onClose(close);

  async function openUsable(make) {
    for (;;) {
      const made = make().on("error", (error) => errors.push(error));
      rig.onClose(() => void made.close(true).catch(() => {}));
      try {
        await made.waitUntilReady();
        return made;
      } catch {
        await sleep(500);
        if (isClosed) return new Promise(() => {});
      }
    }
  }
  const queue = openUsable(() => backend.queue("jobs"));
  const options = { autorun: false, stalledInterval: 1000, lockDuration: 2000, runRetryDelay: 500 };
  const worker = openUsable(() => backend.worker("jobs", async (job) => taken.add(job.name), options));
  void worker.then((made) => made.run());

  return {
    backend,
    close,
    errors,
    queue,
    codes: () => errors.map((error) => error.code),
    /** Resolves once a new job has reached the worker. A job may be lost in a failover, so it keeps adding. */
    async carriesJobs() {
      const name = randomUUID();
      await until(async () => {
        await (await queue).add(name, {}).catch(() => {});
        return taken.has(name);
      });
    },
  };
}

/** What `ping` throws, or undefined. */
export const pingError = (backend) =>
  backend.ping().then(
    () => undefined,
    (error) => error,
  );
