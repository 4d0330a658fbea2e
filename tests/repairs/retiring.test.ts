// A handler or a source comes back between a retirement's preview and its end.
import { expect, test } from "vitest";
import { openSite, order, shop } from "../deploys/site.ts";
import { ADMIN_TOKEN } from "../harness/stack.ts";

const kept = shop("kept");
const old = shop("old");

/** The handler and the source `old` have had an event and left the config. */
async function afterRemoval() {
  const site = await openSite();
  const comeBack = () => site.deploy({ sources: [kept, old], handlers: [old.onEvery("*", site.recording("old"))] });
  const first = await comeBack();
  await first.send(old, order("a", "open", 1));
  await site.drained();
  await first.stop();
  const { api, fetch } = await site.deploy({ sources: [kept] }, { withWorker: false });
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  async function page(path, form) {
    const reply = await fetch(`/admin${path}`, {
      headers,
      ...(form && { method: "POST", body: new URLSearchParams(form) }),
    });
    return `${reply.status} ${await reply.text()}`;
  }
  /** Starts a change, and interrupts it while it waits for the handler's row. */
  const interrupt = (path, body) =>
    site.sql.begin(async (tx) => {
      await tx`select from hookwell_private.handlers for update`;
      const { id } = (await api.call(path, body)).body;
      const waiting = () => site.sql`
        select pg_terminate_backend(pid) from pg_stat_activity where datname = current_database() and wait_event = 'transactionid'`;
      await expect.poll(waiting).not.toHaveLength(0);
      await expect
        .poll(() => api.get(`/changes/${id}`))
        .toMatchObject({ state: "interrupted", summary: "Not finished." });
      return id;
    });
  return { api, page, comeBack, interrupt };
}

test("confirming is refused, and leaves no record, if what would be retired is back", async () => {
  const { api, page, comeBack } = await afterRemoval();
  const handler = await api.preview("/handlers/retire", { handler: "old" });
  const source = await api.preview("/sources/retire", { source: "old" });
  const retireSource = async () => (await api.call("/sources/retire", { preview: source.id })).body.detail;
  const back = await comeBack();
  expect(await page("/handlers/retire", { handler: "old", preview: handler.id })).toMatch(
    /^409 .*notice bad.*A live worker/s,
  );
  expect(await retireSource()).toContain("A live process");

  await back.send(old, order("b", "open", 1));
  await back.stop();
  expect(await retireSource()).toContain("has received events since the preview");
  expect((await api.get("/changes")).items).toEqual([]);
});

test("an interrupted retirement fails for good if it is finished while its handler is back", async () => {
  const { api, page, comeBack, interrupt } = await afterRemoval();
  const id = await interrupt("/handlers/retire", { handler: "old" });
  const back = await comeBack();
  await page(`/audit/${id}/finish`, {});
  const failed = { state: "failed", summary: "Failed.", notes: [expect.stringContaining("A live worker")] };
  await expect.poll(() => api.get(`/changes/${id}`)).toMatchObject(failed);
  expect(await page(`/audit/${id}`)).not.toContain("Finish it");

  await back.stop();
  await page(`/audit/${id}/finish`, {});
  expect(await api.get("/handlers")).toMatchObject([{ name: "old" }]);
});

test("a preview does not outlast its handler's retirement, and a pause is never finished later", async () => {
  const { api, page, comeBack, interrupt } = await afterRemoval();
  const request = { handler: "old" };
  const pause = await interrupt("/handlers/pause", request);
  expect(await page(`/audit/${pause}`)).not.toContain("Finish it");
  expect(await page(`/audit/${pause}/finish`, {})).toMatch(/^409 /);

  const retire = await api.preview("/handlers/retire", request);
  const replay = await api.preview("/replay", { ...request, includeDone: true });
  expect((await api.change("/handlers/retire", request)).summary).toBe("Retired old, cancelling 0 runs.");
  expect(await api.call("/replay", { preview: replay.id })).toMatchObject({ status: 404 });
  await (await comeBack()).stop();
  expect((await api.call("/handlers/retire", { preview: retire.id })).body.detail).toContain("again since the preview");
});
