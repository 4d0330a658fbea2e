import {
  defineConfig,
  defineProvider,
  hmac,
  type LatestEntity,
  type Payload,
  type RunContext,
  type SourceOptions,
  sql,
} from "hookwell";

const signature = hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" });
export const shopProvider = defineProvider({ name: "shop", signature });

const record = (name: string) => ({
  name,
  run({ event, entity, tx }: RunContext<Payload, Partial<LatestEntity> | undefined>) {
    const line = [name, entity?.id, entity?.status, entity?.previousStatus, event.ordering].filter(Boolean).join(" ");
    return tx.execute(sql`insert into seen values (${line})`);
  },
});

function reading(options: Pick<SourceOptions, "entity" | "subject">) {
  const shop = shopProvider("shop", { secrets: "s", ...options });
  return defineConfig({
    sources: [shop],
    handlers: [shop.onEvery("*", record("every")), shop.onLatest("order", record("latest"))],
  });
}

export const before = reading({ entity: ({ payload }) => ({ kind: "order", ...payload }) });

export const today = reading({
  entity: ({ payload }) => (payload.status === "viewed" ? undefined : { kind: "order", ...payload }),
  subject: ({ payload }) => payload.customer,
});
