import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/**
 * An HTTP server on loopback that keeps what it is sent. `answer` gives `{ status, headers, body }`, or a promise that
 * never settles for a server that hangs.
 */
export async function startMockServer(answer, cleanUp = onTestFinished) {
  const requests = [];
  const server = createServer(async (incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const request = { method, url, headers, body: await buffer(incoming), at: Date.now(), closed: false };
    outgoing.on("close", () => Object.assign(request, { closed: true }));
    requests.push(request);
    const reply = await answer(request);
    outgoing.writeHead(reply.status, reply.headers).end(reply.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanUp(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

/** An origin that refuses connections. A socket of ours holds its port, so that no other test can be given it. */
export async function refusingOrigin() {
  const { url } = await startMockServer(() => ({ status: 200 }));
  const socket = connect({ host: "127.0.0.1", port: new URL(url).port, localAddress: "127.0.0.1" });
  await once(socket, "connect");
  onTestFinished(() => socket.destroy());
  return `http://127.0.0.1:${socket.localPort}`;
}
