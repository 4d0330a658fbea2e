// Two people have events from every vendor. Those fail, are refused, are recovered and are refreshed. Then one is erased.
import * as providers from "hookwell/providers";
import { signDelivery } from "hookwell/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { makeStandIn } from "../../apps/local/src/testing/stand-in-secrets.ts";
import { startInProcess } from "../harness/in-process.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { until } from "../harness/stack.ts";
import { sources as configured, PUBLIC_URL } from "../presets/sources.ts";
import { people } from "./people.ts";
import { crawlConsole, tracesInDump } from "./traces.ts";

const PRESETS = new Map(Object.entries(providers));
const NAMES = [...PRESETS.keys()];

/** Each vendor knows the person by other values, so that one vendor's subjects cannot make up for another's. */
function personAt(name, { mark, digits }) {
  const place = 10 + NAMES.indexOf(name);
  const id = `${mark}${place}`;
  return {
    id,
    number: Number(`${digits}${place}`),
    email: `${id}@example.com`,
    phone: `+1${digits}${place}`,
    name: `${id} Marker`,
  };
}
const ZOE = { mark: "zq7zoexx", digits: "77001122" };
const YAN = { mark: "xk4yanxx", digits: "88002233" };
const markersOf = ({ mark, digits }) => [mark, digits];
const storyOf = (name, who) => people[name](personAt(name, who));

/** News has no person in it. */
const WITH_PEOPLE = NAMES.filter((name) => storyOf(name, ZOE).subject !== undefined);
const REFRESHED = { toden: "verification", stripe: "charge" };

/** A retry is the same request, because Plaid's key includes the signature. */
const requests = new Map();

const undos = [];
afterAll(async () => {
  for (const undo of undos.reverse()) await undo();
});

let app, vendor;
const secrets = {};

function configWith(which) {
  const sources = NAMES.map((name) => {
    const { clientId, verifyToken } = configured[name].options;
    const kind = REFRESHED[name];
    return PRESETS.get(name)(name, {
      ...JSON.parse(JSON.stringify({ clientId, verifyToken })),
      ...storyOf(name, ZOE).options,
      secrets: secrets[name][which],
      publicUrl: PUBLIC_URL,
      ...(kind && {
        api: { key: "key", baseUrl: vendor.url },
        refresh: { kind, statuses: ["never"], afterMs: 60_000 },
      }),
    });
  });
  const handlers = sources.map((source) =>
    source.onEvery(REFRESHED[source.name] ? ["*", "hookwell.refreshed"] : "*", {
      name: source.name,
      retry: { attempts: 1 },
      run({ event }) {
        throw new Error(`Could not handle ${event.body}`);
      },
    }),
  );
  return { sources, handlers };
}

/** Sends each of the person's drafts with a personal header, and returns the statuses of the replies. */
async function send(to, who, which, isWanted = (_index, _name) => true) {
  const statuses = new Set();
  for (const source of configWith(which).sources.filter(({ name }) => WITH_PEOPLE.includes(name))) {
    for (const [index, draft] of storyOf(source.name, who).drafts.entries()) {
      if (!isWanted(index, source.name)) continue;
      const place = [source.name, who.mark, which, index].join();
      const headers = { ...draft.headers, "x-visitor": who.mark };
      if (!requests.has(place)) requests.set(place, signDelivery(source, { ...draft, headers }));
      const { path, ...init } = requests.get(place);
      const reply = await until(async () => {
        const reply = await to.hookwell.fetch(new Request(`http://localhost${path}`, init));
        return reply.status !== 503 && reply;
      });
      statuses.add(reply.ok ? "stored" : reply.status);
    }
  }
  return [...statuses];
}

const draftCount = WITH_PEOPLE.flatMap((name) => storyOf(name, ZOE).drafts).length;
const count = async (query) => (await query).length;
const hasRejections = (expected) =>
  until(async () => (await count(app.sql`select from hookwell_private.rejections`)) === expected);

beforeAll(async () => {
  for (const name of NAMES) secrets[name] = { old: makeStandIn(configured[name]), new: makeStandIn(configured[name]) };
  let answered = ZOE;
  const cleanUp = (undo) => undos.push(undo);
  vendor = await startMockServer(({ url }) => {
    const charge = { id: url.split("/").at(-1), object: "charge" };
    return { status: 200, body: JSON.stringify({ ...charge, status: "refunded", name: answered.mark }) };
  }, cleanUp);

  const before = await startInProcess(configWith("old"), cleanUp);
  app = before;
  for (const who of [ZOE, YAN]) {
    expect(await send(before, who, "old", (index, name) => index === 0 && name !== "plaid")).toEqual(["stored"]);
    expect(await send(before, who, "new")).toEqual([401]);
  }
  await hasRejections(2 * draftCount);
  await before.hookwell.stop();

  app = { ...before, ...(await before.launch(configWith("new"))) };
  await app.hookwell.startWorker();
  for (const who of [ZOE, YAN]) expect(await send(app, who, "old")).toEqual([401]);
  await hasRejections(4 * draftCount);
  await Promise.all(WITH_PEOPLE.map((source) => app.api.change("/rejections/retry", { source })));
  // Postmark's credentials are not kept, so only its own retry recovers a delivery.
  for (const who of [ZOE, YAN]) await send(app, who, "new", (_, name) => name === "postmark");
  await app.drained();

  for (const who of [ZOE, YAN]) {
    answered = who;
    for (const [source, kind] of Object.entries(REFRESHED)) {
      const { items } = await app.api.get("/entities", { search: storyOf(source, who).subject });
      const { id } = items.find((entity) => entity.kind === kind);
      expect((await app.api.change("/entity/refresh", { source, kind, id })).counts).toEqual({ refreshed: 1 });
    }
  }
  await app.drained();
}, 240_000);

/** Every row about the events with these ids, and the rejections that hold the marker. */
const rowsOf = (ids, marker) =>
  Promise.all([
    app.sql`select * from hookwell_private.events where id = any (${ids}) order by id`,
    app.sql`select * from hookwell_private.dispatches where event_id = any (${ids}) order by event_id`,
    app.sql`select * from hookwell_private.entities where event_id = any (${ids}) order by ref`,
    app.sql`select * from hookwell_private.runs where event_id = any (${ids}) order by id`,
    app.sql`select * from hookwell_private.rejections where strpos(headers, ${marker}) > 0 order by id`,
  ]);

async function eventsOf({ mark }) {
  return app.sql`
    select e.id, e.source, e.key, d.entity_id from hookwell_private.events e join hookwell_private.dispatches d on d.event_id = e.id
    where strpos(e.headers || encode(e.body, 'escape'), ${mark}) > 0`;
}

test("after her erasure no dump or page holds her, his data is unchanged, and her retries are duplicates", {
  timeout: 240_000,
}, async () => {
  const [hers, his] = [await eventsOf(ZOE), await eventsOf(YAN)];
  expect([hers.length, his.length]).toEqual([draftCount + 2, draftCount + 2]);
  expect(await count(app.sql`select from hookwell.runs where state = 'dead' and error like 'Could not handle%'`)).toBe(
    2 * hers.length,
  );
  // Operators have looked for her, and have left filters in the audit and examples in previews.
  for (const name of WITH_PEOPLE) {
    const { key, entity_id: entity } = hers.findLast(({ source }) => source === name);
    for (const filter of [{ key }, entity && { entity }, { subject: storyOf(name, ZOE).subject }].filter(Boolean)) {
      await (await app.request(`/api/v1/events/export?${new URLSearchParams(filter)}`)).text();
      await app.api.preview("/replay", { handler: name, ...filter });
    }
  }
  expect((await tracesInDump(app.stack, markersOf(ZOE))).length).toBeGreaterThan(3 * draftCount);
  const hisIds = his.map(({ id }) => id);
  const hisRows = await rowsOf(hisIds, YAN.mark);

  for (const name of WITH_PEOPLE) {
    const first = await app.api.preview("/erase", { subject: storyOf(name, ZOE).subject });
    const subject = [...first.subjects, ...first.furtherSubjects.map((one) => one.subject)];
    const { state, notes } = await app.api.change("/erase", { subject });
    expect([name, state, notes]).toEqual([
      name,
      "done",
      [expect.stringMatching(/^Event keys, entity ids and times are kept/)],
    ]);
  }

  expect(await tracesInDump(app.stack, markersOf(ZOE))).toEqual([]);
  expect(await rowsOf(hisIds, YAN.mark)).toEqual(hisRows);
  const { pages, showing } = await crawlConsole(app.request, markersOf(ZOE));
  expect(showing).toEqual([]);
  expect(pages).toEqual(expect.arrayContaining(hers.map(({ id }) => `events/${id}`)));
  expect(pages.filter((path) => path.startsWith("entities/timeline")).length).toBeGreaterThan(WITH_PEOPLE.length);

  expect(await send(app, ZOE, "new")).toEqual(["stored"]);
  expect(await count(app.sql`select from hookwell.events`)).toBe(2 * hers.length);
  expect(await tracesInDump(app.stack, markersOf(ZOE))).toEqual([]);
});
