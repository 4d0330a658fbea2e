// Graphile Worker, with the concurrency and pool that Hookwell has by default. A task's write and the end of its job are
// separate commits, so a crash between them repeats the write.
import { run } from "graphile-worker";

// The settings that its documentation gives for high throughput.
const batching = { localQueue: { size: 500 }, completeJobBatchDelay: 0, failJobBatchDelay: 0 };

await run({
  connectionString: process.env.DATABASE_URL,
  concurrency: 10,
  maxPoolSize: 10,
  preset: { worker: process.env.BENCH_BATCHING ? batching : {} },
  taskList: {
    async event(payload, { query }) {
      const { key, body } = payload as { key: string; body: { status: string } };
      await query("insert into effects (key, status) values ($1, $2)", [key, body.status]);
    },
  },
});
console.log(JSON.stringify({ msg: "ready" }));
