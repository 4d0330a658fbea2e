// Every route that the app has is called here, so a new route fails these tests until it has a rule. To give it one,
// call an operation from it, or put `requires(role)` before it.

import { defineConfig } from "@hookwell/core";
import { createLog } from "@hookwell/service";
import { expect, test, vi } from "vitest";
import { createApp } from "../app.ts";
import { createBoard } from "../bull-board.ts";
import { createOperations } from "../operations/create-operations.ts";
import { DEFINITIONS } from "../operations/list.ts";
import { createAccess } from "./access.ts";
import { authorize } from "./authorize.ts";
import { Tokens } from "./tokens.ts";

// Whatever the real check allows is stopped right after it, so these tests need no server.
vi.mock("./authorize.ts", async (importOriginal) => {
  const original = await importOriginal();
  const { OperationError } = await import("@hookwell/operations");
  return {
    authorize: vi.fn((actor, role) => {
      original.authorize(actor, role);
      throw new OperationError("conflict", "Allowed.");
    }),
  };
});

const OPEN_TO_ALL = /^(GET \/(healthz|readyz|sign-in|assets\/.+)|POST \/sign-(in|out))$/;

const source = { name: "kyc", scheme: { headers: [] }, provider: { name: "test" }, options: { secrets: [] } };
const config = defineConfig({
  sources: [source],
  admin: { tokens: { support: { token: "the-token-of-a-viewer", role: "viewer" } } },
});
const log = createLog("admin", "silent");
const parts = { config, log, directory: ".", sql: undefined, queues: undefined };
const operations = createOperations(parts);
const app = createApp({
  ...parts,
  operations,
  sources: config.sources,
  health: { readiness: async () => undefined },
  access: createAccess({ ...parts, tokens: new Tokens(parts), stopping: AbortSignal.abort() }),
  board: createBoard(parts.queues, async () => []),
});

const routes = [...new Set(app.routes.map(({ method, path }) => `${method} ${path}`))].filter(
  (route) => !route.startsWith("ALL ") && !OPEN_TO_ALL.test(route),
);

function call(route, headers) {
  const [method, pattern] = route.split(" ");
  const type = pattern.includes("/api/") ? "application/json" : "application/x-www-form-urlencoded";
  const body = method === "GET" ? undefined : "{}";
  const url = `${pattern.replace(/:\w+/g, "1")}?q=1&id=1`;
  return app.request(url, { method, body, headers: { "content-type": type, ...headers } }, {});
}

test("the list holds the routes of the console, the API and Bull Board", () => {
  expect(routes).toEqual(
    expect.arrayContaining(["GET /", "POST /api/v1/erase", "GET /queues", "PUT /queues/api/queues/:queueName/pause"]),
  );
});

test("no route answers every method, which would leave it out of the list", () => {
  const paths = app.routes.filter(({ method }) => method === "ALL").map(({ path }) => path);
  expect(new Set(paths)).toEqual(new Set(["/*", "/queues/*", "/api/v1/*", "/api/v1/openapi.json"]));
});

test.each(routes)("%s refuses strangers, and has a rule for viewers", async (route) => {
  expect((await call(route)).status).toBe(401);
  vi.mocked(authorize).mockClear();
  const { status } = await call(route, { authorization: "Bearer the-token-of-a-viewer" });
  expect(authorize).toHaveBeenCalled();
  // Waiting changes nothing, and is a POST only because its input has a list.
  if (!route.startsWith("GET ") && route !== "POST /api/v1/entity/wait") expect(status).toBe(403);
});

test("every operation has a rule, and every rule an operation", async () => {
  const asViewer = operations.as({ name: "any", role: "viewer" });
  expect(Object.keys(asViewer)).toEqual(Object.keys(DEFINITIONS));
  for (const method of Object.values(asViewer).flatMap((one) => (one.start ? Object.values(one) : one))) {
    await expect(method({})).rejects.toThrow(/^Allowed|needs the operator role/);
  }
});
