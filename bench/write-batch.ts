import { type Source, sql } from "hookwell";

export const writeBatch = (source: Source) =>
  source.onEvery("*", {
    name: "write-batch",
    runBatch({ runs, tx }) {
      const keys = sql.param(runs.map(({ event }) => event.key));
      const statuses = sql.param(runs.map(({ event }) => event.payload.status));
      return tx.execute(
        sql`insert into effects (key, status) select * from unnest(${keys}::text[], ${statuses}::text[])`,
      );
    },
  });
