import { defineConfig, sql } from "hookwell";
import { gate, kyc, note } from "../harness/in-config.ts";

const withLatest = (rateLimit?: { max: number; perMs: number }) =>
  defineConfig({
    sources: [kyc],
    handlers: [
      kyc.onLatest("verification", {
        name: "latest",
        rateLimit,
        retry: { attempts: 1 },
        async run({ event, entity, tx }) {
          note({ ...entity, key: event.key });
          const { status } = entity;
          if (status === "held") await gate(entity.id);
          if (status === "fatal") throw new Error("fatal");
          await tx.execute(sql`insert into effects (entity, key, status, note)
      values (${entity.id}, ${event.key}, ${status}, ${entity.changedAt})`);
        },
      }),
    ],
  });

export default withLatest();
export const rateLimited = withLatest({ max: 1, perMs: 3_600_000 });
