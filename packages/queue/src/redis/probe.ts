import { codedError } from "@hookwell/core";
import type { Redis } from "ioredis";
import { COMMAND_TIMEOUT_MS } from "../backend.ts";

const WRITE = "redis.call('set', KEYS[1], 1) return redis.call('del', KEYS[1], KEYS[2])";

/**
 * Does what every queue operation does: it runs a script that writes to several keys. PING would also succeed on a
 * replica, on a full server and on the wrong node of a cluster.
 */
export function probe(client: Redis, prefix: string): Promise<unknown> {
  return client.eval(WRITE, 2, `${prefix}:hookwell-probe:a`, `${prefix}:hookwell-probe:b`);
}

const TICK_MS = 250;

/**
 * Rejects with ETIMEDOUT if Redis does not answer in time. It counts timer ticks instead of reading the clock, so that
 * a handler which blocks the event loop does not make Redis appear slow.
 */
export function withDeadline<Result>(work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    let ticksLeft = COMMAND_TIMEOUT_MS / TICK_MS;
    const timer = setInterval(() => {
      if (--ticksLeft > 0) return;
      clearInterval(timer);
      reject(codedError("ETIMEDOUT", "Redis did not answer in time."));
    }, TICK_MS).unref();
    work.then(resolve, reject).finally(() => clearInterval(timer));
  });
}
