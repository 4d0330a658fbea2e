import { once } from "node:events";
import { createServer, request } from "node:http";

/** Serves `target` under /ops/ and nowhere else. Like nginx by default, it replaces the Host header. */
export async function startPrefixProxy(target, { strips, headers = {} }) {
  const { host, hostname, port } = new URL(target);
  const urls = [];
  const server = createServer((incoming, outgoing) => {
    urls.push(incoming.url, incoming.headers.referer ?? "");
    if (!/^\/ops(\/|$)/.test(incoming.url)) return outgoing.writeHead(404).end();
    const path = strips ? incoming.url.slice("/ops".length) || "/" : incoming.url;
    const options = {
      hostname,
      port,
      path,
      method: incoming.method,
      headers: { ...incoming.headers, host, ...headers },
    };
    const upstream = request(options, (reply) => reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)));
    incoming.pipe(upstream.on("error", () => outgoing.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/ops/`,
    /** Every URL and Referer that it has seen. */
    urls,
    stop: () => server.close().closeAllConnections(),
  };
}
