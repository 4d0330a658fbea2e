import { once } from "node:events";
import { connect } from "node:net";
import { onTestFinished } from "vitest";

/** A socket on which a test writes HTTP by hand. */
export async function openSocket(url) {
  const socket = connect(Number(new URL(url).port), "127.0.0.1");
  onTestFinished(() => socket.destroy());
  await once(socket, "connect");
  const raw = {
    socket,
    received: "",
    closed: new Promise((resolve) => socket.on("close", resolve)),
    /** Writes the head of a signed delivery. */
    head({ path, headers }, extra) {
      const lines = Object.entries({ host: "test", ...headers, ...extra }).map(
        ([name, value]) => `${name}: ${value}\r\n`,
      );
      socket.write(`POST ${path} HTTP/1.1\r\n${lines.join("")}\r\n`);
    },
    write: (bytes) => new Promise((resolve) => socket.write(bytes, resolve)),
    chunk: (bytes) =>
      raw.write(Buffer.concat([`${bytes.length.toString(16)}\r\n`, bytes, "\r\n"].map((part) => Buffer.from(part)))),
  };
  socket.on("error", () => {});
  socket.on("data", (data) => {
    raw.received += data;
  });
  return raw;
}

/** A sample's value, by the text before it on its line. */
export async function metric({ opsUrl }, series) {
  const lines = (await (await fetch(`${opsUrl}/metrics`)).text()).split("\n");
  const line = lines.find((text) => text.startsWith(`${series} `));
  return line && Number(line.slice(series.length));
}
