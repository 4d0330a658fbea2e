// Each kind of host as one function, which takes `{ path, method, headers, body }` and gives a standard Response.
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:http2";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const overHttp =
  (url) =>
  ({ path, ...init }) =>
    fetch(url + path, { redirect: "manual", duplex: "half", ...init });

export async function serveListener(listener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  return overHttp(`http://127.0.0.1:${server.address().port}`);
}

export function listen(fastify) {
  onTestFinished(() => fastify.close());
  return fastify.listen({ port: 0, host: "127.0.0.1" });
}

export function connectHttp2(url) {
  const session = connect(url);
  onTestFinished(() => session.destroy());
  return session;
}

export const overHttp2 =
  (session) =>
  async ({ path, method = "GET", headers, body }) => {
    const stream = session.request({ ":path": path, ":method": method, ...headers }, { endStream: false }).end(body);
    const [{ ":status": status, ...rest }] = await once(stream, "response");
    return new Response(await buffer(stream), { status, headers: Object.entries(rest) });
  };

export const byInjection =
  (fastify) =>
  async ({ path, ...request }) => {
    const { rawPayload, statusCode, headers } = await fastify.inject({ url: path, ...request });
    return new Response(rawPayload, { status: statusCode, headers });
  };

/** Calls a Lambda handler with the event of a function URL. */
export const asLambda =
  (handler) =>
  async ({ path, method = "GET", headers: { cookie, ...headers } = {}, body = "" }) => {
    const { pathname, search } = new URL(path, "https://app.test");
    const event = {
      version: "2.0",
      routeKey: "$default",
      rawPath: pathname,
      rawQueryString: search.slice(1),
      headers: { host: "app.test", "content-length": String(Buffer.byteLength(body)), ...headers },
      cookies: cookie && [cookie],
      requestContext: { domainName: "app.test", http: { method, path: pathname, sourceIp: "127.0.0.1" } },
      body: Buffer.from(body).toString("base64"),
      isBase64Encoded: true,
    };
    const result = await handler(event, {});
    const cookies = (result.cookies ?? []).map((value) => ["set-cookie", value]);
    return new Response(Buffer.from(result.body, result.isBase64Encoded ? "base64" : "utf8"), {
      status: result.statusCode,
      headers: [...Object.entries(result.headers), ...cookies],
    });
  };
