import { setTimeout as sleep } from "node:timers/promises";
import { defineConfig, type Handler, sql } from "hookwell";
import { toden } from "hookwell/providers";
import { type HandlerName, SECRET, STUCK_TYPE } from "./settings.ts";

const HOUR_MS = 3_600_000;

const kyc = toden("kyc", { secrets: SECRET });

const handlers: Record<HandlerName, Handler> = {
  write: kyc.onEvery("*", {
    name: "write",
    run: ({ event, tx }) =>
      tx.execute(sql`insert into effects (key, status) values (${event.key}, ${event.payload.status})`),
  }),
  wait: kyc.onEvery("*", { name: "wait", run: () => sleep(50) }),
  // The monotonic clock is the same in every process of a machine.
  probe: kyc.onLatest("verification", {
    name: "probe",
    run: ({ event, log }) => log.info({ probe: `${event.key}@${process.hrtime.bigint()}` }, "started"),
  }),
  stuck: kyc.onEvery(STUCK_TYPE, {
    name: "stuck",
    timeoutMs: HOUR_MS,
    run: ({ signal }) => sleep(HOUR_MS, undefined, { signal }),
  }),
};

const wanted = process.env.BENCH_HANDLERS?.split(",") ?? [];

export default defineConfig({
  sources: [kyc],
  handlers: Object.values(handlers).filter(({ name }) => wanted.includes(name)),
});
