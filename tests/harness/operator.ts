import { expect } from "vitest";
import { until } from "./stack.ts";

/** The admin API, for what a test need not pay a process for. */
export function apiOf(admin) {
  async function call(path, body) {
    const init = body && {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    };
    const response = await admin.request(`/api/v1${path}`, init);
    return { status: response.status, body: await response.json() };
  }
  async function ok(path, body) {
    const answer = await call(path, body);
    expect(answer.status, `${path}: ${JSON.stringify(answer.body)}`).toBe(200);
    return answer.body;
  }
  const get = (path, query = {}) => ok(`${path}?${new URLSearchParams(query)}`);
  return {
    call,
    get,
    preview: (path, body) => ok(`${path}/preview`, body),
    /** Makes a change, and gives its record once it has ended. */
    async change(path, body) {
      const { id } = await ok(path, body);
      return until(async () => {
        const change = await get(`/changes/${id}`);
        return change.state !== "running" && change;
      });
    },
    keys: async (query) => (await get("/events", query)).items.map((event) => event.key),
    async event(key) {
      const { items } = await get("/events", { key });
      return get(`/events/${items[0].id}`);
    },
  };
}

/** Every row of Hookwell's own tables as text, with bodies readable. */
export async function dumpTables(sql) {
  const tables = await sql`select tablename from pg_tables where schemaname = 'hookwell_private'`;
  const dumps = await sql.begin(async (tx) => {
    await tx`set local bytea_output = 'escape'`;
    return Promise.all(tables.map(({ tablename }) => tx.unsafe(`select t::text from hookwell_private.${tablename} t`)));
  });
  return JSON.stringify(dumps);
}
