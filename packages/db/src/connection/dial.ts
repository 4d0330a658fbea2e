import { once } from "node:events";
import { connect, isIP, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";
import { codedError } from "@hookwell/core";
import type { Encryption, TlsSettings } from "./tls-settings.ts";
import type { Address } from "./url.ts";

/** The protocol's SSLRequest message: its length, and a fixed code. */
const TLS_REQUEST = Buffer.from([0, 0, 0, 8, 0x04, 0xd2, 0x16, 0x2f]);

/** Keeps an idle connection in a firewall's or a load balancer's table. */
const KEEP_ALIVE_MS = 10_000;

async function offersTls(socket: Socket): Promise<boolean> {
  socket.write(TLS_REQUEST);
  const [answer] = await Promise.race([once(socket, "data"), once(socket, "end")]);
  // Bytes after the answer would have bypassed encryption.
  if (answer?.length === 1 && "SN".includes(String(answer))) return String(answer) === "S";
  throw codedError(answer ? "NOT_POSTGRES" : "CONNECTION_CLOSED", "The server did not answer as Postgres does.");
}

/** Opens a socket on which a driver can log in. TLS is done here, so that it is the same for both drivers. */
export async function dial(
  { host, port, name = host }: Address,
  encryption: Encryption,
  { direct, sendsName, options }: TlsSettings,
  timeoutSeconds: number,
): Promise<Socket> {
  const isUnix = host.startsWith("/");
  let socket = isUnix
    ? connect(`${host}/.s.PGSQL.${port}`)
    : connect({ host, port, noDelay: true, keepAlive: true, keepAliveInitialDelay: KEEP_ALIVE_MS });
  const giveUp = () => socket.destroy(codedError("CONNECT_TIMEOUT", "Postgres did not accept a connection in time."));
  const timer = setTimeout(giveUp, timeoutSeconds * 1000);
  try {
    await once(socket, "connect");
    // As in libpq, a Unix socket is never encrypted. Cloud SQL's proxy relies on that.
    if (isUnix || encryption === "off") return socket;
    if (!direct && !(await offersTls(socket))) {
      if (encryption === "if-offered") return socket;
      throw codedError("TLS_NOT_OFFERED", "The server does not offer TLS.");
    }
    const servername = sendsName && !isIP(name) ? name : undefined;
    socket = connectTls({
      ...options,
      socket,
      host: name,
      servername,
      ...(direct && { ALPNProtocols: ["postgresql"] }),
    });
    await once(socket, "secureConnect");
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
