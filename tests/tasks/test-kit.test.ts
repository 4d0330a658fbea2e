import { defineTask, RetryLaterError } from "hookwell";
import { checkOrders, runHandler, startPipeline } from "hookwell/testing";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { shop } from "../deploys/site.ts";
import { HOUR_MS, orders, status } from "./site.ts";

const source = orders();
const sent = [];
const mail = defineTask({
  name: "mail",
  schema: z.object({ to: z.string() }),
  run: ({ data, tenant }) => sent.push(data.to) && `${data.to} of ${tenant}`,
});
const remind = source.onStuck("order", {
  name: "remind",
  statuses: ["open"],
  afterMs: 24 * HOUR_MS,
  run: ({ entity, enqueue }) => enqueue(mail, { to: entity.id }, { key: entity.id }),
});
const thank = source.onEvery("thanks", {
  name: "thank",
  run: ({ event, enqueue }) => enqueue(mail, { to: event.payload.to }, { delayMs: event.payload.delayMs }),
});

async function start(handlers) {
  sent.length = 0;
  const pipeline = await startPipeline({ sources: [source], handlers });
  onTestFinished(pipeline.stop);
  return pipeline;
}

test("advance makes timers and delayed tasks due, adds up, and is not undone by a repeated event", async () => {
  const { deliver, advance, drain } = await start([mail, remind, thank]);
  await deliver(source, { payload: status("o1", "open", 0) });
  await deliver(source, { payload: { key: "t", type: "thanks", to: "ada", delayMs: 2 * HOUR_MS } });
  await drain();
  expect(sent).toEqual([]);
  await advance(12 * HOUR_MS).then(drain);
  await deliver(source, { payload: status("o1", "open", -0.001) });
  await advance(11 * HOUR_MS).then(drain);
  expect(sent).toEqual(["ada"]);
  await advance(HOUR_MS).then(drain);
  expect(sent).toEqual(["ada", "o1"]);
  await expect(advance("1d")).rejects.toThrow("milliseconds");
});

test("advance carries on through a chain of delays, and no further than it was told", async () => {
  const step = defineTask({
    name: "step",
    run: ({ data, enqueue }) => sent.push(data) && enqueue(step, data + 1, { delayMs: HOUR_MS }),
  });
  const { deliver, advance, drain } = await start([
    step,
    source.onEvery("*", { name: "h", run: (c) => c.enqueue(step, 0) }),
  ]);
  await deliver(source, { payload: { key: "a" } });
  await advance(3 * HOUR_MS).then(drain);
  expect(sent).toEqual([0, 1, 2, 3]);
});

test("drain does not wait for a handler that keeps choosing a long wait, and sees it finish later", async () => {
  let isReady = false;
  const waits = source.onEvery("*", {
    name: "waits",
    run() {
      if (!isReady) throw new RetryLaterError({ delayMs: 24 * HOUR_MS, countAttempt: false });
      sent.push("done");
    },
  });
  const { deliver, drain } = await start([waits]);
  await deliver(source, { payload: { key: "a" } });
  await drain();
  isReady = true;
  await drain();
  expect(sent).toEqual(["done"]);
});

test("runHandler reports what was enqueued, checks it, and runs a timer or a task", async () => {
  const enqueued = [];
  await runHandler(remind, { payload: status("o1", "open", 0), enqueued });
  await runHandler(thank, { payload: { key: "t", type: "thanks", to: "ada", delayMs: 5 }, enqueued });
  expect(enqueued).toEqual([
    { task: "mail", data: { to: "o1" }, key: "o1" },
    { task: "mail", data: { to: "ada" }, delayMs: 5 },
  ]);
  await expect(runHandler(thank, { payload: { key: "t", type: "thanks", to: 7 } })).rejects.toThrow("data.to");
  await expect(runHandler(remind, { payload: status("o1", "paid", 0) })).rejects.toThrow('the status "open"');
  expect(await runHandler(mail, { data: { to: "ada" }, tenant: "acme" })).toBe("ada of acme");
  await expect(runHandler(mail, { data: {} })).rejects.toThrow("The data does not fit");
});

test("checkOrders takes handlers of several sources, and runs their tasks", async () => {
  const billing = shop("billing");
  const facts = new Set();
  const check = (options, sources = [source, billing]) =>
    checkOrders(
      [
        mail,
        ...[source, billing].map((one) =>
          one.onEvery("*", {
            name: one.name,
            run: ({ enqueue }) =>
              facts.add(one.name).size === 2 && options[one.name] && enqueue(mail, { to: "ada" }, options[one.name]),
          }),
        ),
      ],
      {
        events: [...sources, billing].map((one, n) => ({ source: one, payload: { key: `e${n}` } })),
        reset: () => [facts.clear(), sent.splice(0)],
        result: () => sent,
      },
    );
  expect(await check({ shop: { key: "ada" }, billing: { key: "ada" } })).toEqual(["ada"]);
  await expect(check({ shop: {}, billing: {} })).rejects.toThrow("depends on how the events arrive");
  await expect(check({ shop: { key: "ada" } })).rejects.toThrow("depends on how the events arrive");
  await expect(check({}, [undefined])).rejects.toThrow(
    'give events[0] the source of one of the handlers, which is "shop" or "billing"',
  );
});
