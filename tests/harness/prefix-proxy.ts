import { once } from "node:events";
import { createServer, request } from "node:http";
import { createServer as createTlsServer } from "node:https";

/**
 * Serves `target`, or several in turn, under `prefix` and nowhere else. Like nginx by default, it replaces the Host header
 * and does not say which protocol the browser used. `tls` holds a key and a certificate.
 */
export async function startPrefixProxy(target, { strips, headers = {}, tls, prefix = "/ops" }) {
  const targets = [target].flat();
  const urls = [];
  let requests = 0;
  const server = (tls ? createTlsServer(tls) : createServer()).on("request", (incoming, outgoing) => {
    const { host, hostname, port } = new URL(targets[requests++ % targets.length]);
    urls.push(incoming.url, incoming.headers.referer ?? "");
    if (!`${incoming.url}/`.startsWith(`${prefix}/`)) return outgoing.writeHead(404).end();
    const path = strips ? incoming.url.slice(prefix.length) || "/" : incoming.url;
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
    url: `${tls ? "https" : "http"}://127.0.0.1:${server.address().port}${prefix}/`,
    /** Every URL and Referer that it has seen. */
    urls,
    stop: () => server.close().closeAllConnections(),
  };
}
