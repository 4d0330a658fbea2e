import { signDelivery } from "hookwell/testing";
import { afterAll, beforeAll } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { createStack } from "../harness/stack.ts";
import { PRIVATE_KEYS, SOURCES, sources } from "./sources.ts";

export const sign = (name, draft) => signDelivery(sources[name], { secrets: PRIVATE_KEYS[name], ...draft });

/** The same request with other headers. An undefined value takes one out. */
export const withHeaders = (request, changes) => ({
  ...request,
  headers: JSON.parse(JSON.stringify({ ...request.headers, ...changes })),
});

/** One ingest and one worker for a whole file, with a handler that records each event of each source. */
export function usePresets() {
  const cleanUps = [];
  let since = 0;
  const presets = {
    send: (name, draft) => presets.ingest.post(sign(name, draft)),
    post: (request) => presets.ingest.post(request),
    /** What the handlers have been given since the last call, by key. */
    async newEvents() {
      await presets.stack.drained();
      const rows = await presets.stack.sql`select n, event from seen where n > ${since} order by n`;
      since = rows.at(-1)?.n ?? since;
      return rows.map(({ event }) => JSON.parse(event)).sort((one, other) => one.key.localeCompare(other.key));
    },
    async entity(source, id) {
      await presets.stack.drained();
      const rows = await presets.stack.sql`
        select kind, status, conflict from hookwell.entities where source = ${source} and id = ${id}`;
      return rows[0];
    },
  };
  beforeAll(async () => {
    const stack = await createStack({
      config: fixture("presets/every-preset"),
      env: { SOURCES },
      cleanUp: (stop) => cleanUps.push(stop),
    });
    await stack.sql`create table seen (n serial, source text, event text)`;
    const [ingest] = await Promise.all([stack.ingest(), stack.worker()]);
    Object.assign(presets, { stack, ingest });
  });
  afterAll(() => Promise.all(cleanUps.map((stop) => stop())));
  return presets;
}
