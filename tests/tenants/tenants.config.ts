import { readFileSync } from "node:fs";
import {
  defineConfig,
  type Handler,
  type LatestEntity,
  type Payload,
  PermanentError,
  type RunContext,
  sql,
} from "hookwell";
import { toden } from "hookwell/providers";

/** The app's customers are in a file, which is read on every lookup. Without the file, the lookup fails. */
const customer = (id: string) => new Map<string, Payload>(JSON.parse(readFileSync("customers.json", "utf8"))).get(id);

const kyc = toden("kyc", {
  maxBodyBytes: 100_000,
  tenants: { secrets: async (id) => customer(id)?.secrets, api: async (id) => customer(id)?.api, cacheMs: 1500 },
});
const shared = toden("shared", {
  secrets: "one-for-all",
  tenants: { from: ({ payload }: Payload) => payload.account },
});
const plain = toden("plain", { secrets: "no-tenants" });

const record =
  (handler: string) =>
  (
    { tx, event, entity }: RunContext<Payload, Partial<LatestEntity> | undefined>,
    remark: string | null | undefined = entity?.previousStatus,
  ) =>
    tx.execute(sql`
  insert into effects (handler, tenant, key, entity, status, note)
  values (${handler}, ${event.tenant ?? null}, ${event.key}, ${entity?.id ?? null}, ${entity?.status ?? null}, ${remark ?? null})`);

const withHandlers = (...handlers: Handler[]) => defineConfig({ sources: [kyc, shared, plain], handlers });

export const fairness = withHandlers(
  kyc.onEvery("*", { name: "one-at-a-time", concurrency: 1, run: record("one-at-a-time") }),
);

export const isolation = withHandlers(
  kyc.onEvery("*", { name: "every", run: record("every") }),
  kyc.onLatest("verification", { name: "latest", run: record("latest") }),
);

export const operating = withHandlers(
  kyc.onLatest("verification", { name: "latest", run: record("latest") }),
  kyc.onEvery("document.*", {
    name: "documents",
    run() {
      throw new PermanentError("No.");
    },
  }),
);

export const receiving = withHandlers(
  shared.onLatest("verification", { name: "shared", run: record("shared") }),
  kyc.onLatest("verification", {
    name: "confirm",
    retry: { attempts: 1 },
    run: async (run) => record("confirm")(run, (await run.fetchCurrent()).status),
  }),
);
