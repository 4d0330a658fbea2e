// This file is only type-checked.
import type { Transaction as DefaultTx } from "hookwell";
import { fromKysely, fromPrisma } from "hookwell/database";
import { toden } from "hookwell/providers";
import { runHandler } from "hookwell/testing";
import type { Kysely, Transaction } from "kysely";
import { z } from "zod";
import type { PrismaClient } from "./generated/postgresql/client.ts";

type Tables = { customers: { id: string; kyc: string | null } };
declare const db: Kysely<Tables>;
declare const prisma: PrismaClient;
const kyc = toden("kyc", { secrets: "secret" });

const update = kyc.onLatest("verification", {
  name: "update-customer",
  database: fromKysely(db),
  schema: z.object({ externalUserId: z.string() }),
  async run({ event, entity, tx }) {
    tx satisfies Transaction<Tables>;
    await tx
      .updateTable("customers")
      .set({ kyc: entity.status })
      .where("id", "=", event.payload.externalUserId)
      .execute();
    // @ts-expect-error There is no such table.
    tx.updateTable("clients");
  },
});
await db.transaction().execute((tx) => runHandler(update, { tx }));

kyc.onEvery("*", {
  name: "batch",
  database: fromPrisma(prisma.$extends({})),
  async runBatch({ runs, tx }) {
    await tx.effect.createMany({ data: runs.map(({ event }) => ({ handler: "batch", key: event.key })) });
    // @ts-expect-error There is no such model.
    tx.customer;
  },
});

kyc.onEvery("*", { name: "default", run: ({ tx }) => tx satisfies DefaultTx });

// @ts-expect-error A client must be wrapped in its adapter.
kyc.onEvery("*", { name: "unwrapped", database: db, run() {} });

// @ts-expect-error Without the option, tx is Drizzle's.
kyc.onEvery("*", { name: "missing", run: ({ tx }: { tx: Transaction<Tables> }) => tx });
