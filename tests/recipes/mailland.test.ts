import { defineTask } from "hookwell";
import { expect, test } from "vitest";
import { check, startRecipes } from "./recipes.ts";

const event = (type, id) => ({ payload: { event: type, event_id: `${type} ${id}`, data: { message_id: id } } });

test("a bounce wins in either order, even before its message is saved, and stops the next email", async () => {
  const sent = [];
  let whileSending;
  function choose({ kyc, trackMessage, sendUnlessSuppressed }) {
    async function send(to) {
      const id = `msg_${sent.push(to)}`;
      await whileSending?.(id);
      return id;
    }
    const task = defineTask({ name: "send", run: ({ data, tx }) => sendUnlessSuppressed(tx, data, () => send(data)) });
    const start = kyc.onEvery("*", { name: "start", run: ({ entity, enqueue }) => enqueue(task, entity.id) });
    return [trackMessage, task, start];
  }
  const { kyc, mail, deliver, play, failed, sql } = await startRecipes(["messages.ts"], choose);
  const sendTo = (address) => play(kyc, check("approved", 0, address));

  await sendTo("ada@example.com");
  await play(mail, event("message.delivered", "msg_1"));
  await play(mail, event("message.unknown", "msg_1"));
  expect(await sql`select status from messages`).toEqual([{ status: "message.delivered" }]);
  await sendTo("ada@example.com");
  await play(mail, event("message.bounced", "msg_1"));

  whileSending = async (id) => {
    await deliver(mail, event("message.bounced", id));
    await failed("track-message", "has not been saved yet");
  };
  await sendTo("Bob@example.com");
  await play(mail, event("message.delivered", "msg_3"));
  whileSending = undefined;

  await sendTo("ada@example.com");
  await sendTo("bob@example.com");
  expect(sent).toEqual(["ada@example.com", "ada@example.com", "Bob@example.com"]);
  const statuses = await sql`select status from messages order by id`;
  expect(statuses.map(({ status }) => status)).toEqual(["message.bounced", null, "message.bounced"]);
});
