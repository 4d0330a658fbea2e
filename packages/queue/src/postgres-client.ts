import { TLSSocket } from "node:tls";
import { codedError } from "@hookwell/core";
import type { Link } from "@hookwell/db";
import pg from "pg";

type Connected = (error: Error | null) => void;

/** The parts of pg's client that its types leave out. pg's version is pinned because of them. */
interface Internals {
  connection: pg.Connection & { stream: pg.Connection["stream"] & { connect?(): void } };
  getStartupConf(): Record<string, string>;
}

/** Enforces `channel_binding=require`. pg uses channel binding when it can, but has no option to require it. */
function requireChannelBinding({ connection }: Internals): void {
  let isBound = false;
  const refuse = () => {
    if (!isBound)
      connection.stream.destroy(codedError("CHANNEL_BINDING_REQUIRED", "The server did not use channel binding."));
  };
  connection.on("authenticationSASL", ({ mechanisms }) => mechanisms.includes("SCRAM-SHA-256-PLUS") || refuse());
  connection.on("authenticationSASLFinal", () => {
    isBound = true;
  });
  for (const step of ["CleartextPassword", "MD5Password", "Ok"]) connection.on(`authentication${step}`, refuse);
}

/** A pg client that gets its socket and settings from the link, like every other connection of the process. */
export function linkedClient(
  link: Link,
  name: string,
  { waitForDisk = true } = {},
): new (
  config?: pg.ClientConfig,
) => pg.Client {
  const { addresses, user, password, database, channelBinding } = link.url;

  return class LinkedClient extends pg.Client {
    constructor(config: pg.ClientConfig = {}) {
      // pg uses the address only to find the password in ~/.pgpass.
      super({ ...config, ...addresses[0], user, password, database, ssl: false, sslnegotiation: "postgres" });
    }

    override connect(): Promise<this>;
    override connect(callback: Connected): void;
    override connect(callback?: Connected): Promise<this> | undefined {
      const connected = this.#connect();
      if (!callback) return connected;
      connected.then(() => callback(null), callback);
    }

    async #connect(): Promise<this> {
      const internals = this as unknown as Internals;
      // A pool cancels a slow connection by destroying its stream. Until the socket is ready, that is this unused one.
      const unopened = internals.connection.stream;
      const { socket, settings } = await link.open();
      if (unopened.destroyed) {
        socket.destroy();
        throw codedError("CONNECT_TIMEOUT", "Postgres did not accept a connection in time.");
      }
      // BullMQ's SQL names no schema. The last setting in `options` wins, unless there is a separate one.
      const options = [settings.options, "-c search_path=bullmq"].filter(Boolean).join(" ");
      const { search_path: _, ...others } = settings;
      const login = { user, database, ...others, options, application_name: `hookwell-${name}` };
      if (!waitForDisk) Object.assign(login, { synchronous_commit: "off" });
      const enableChannelBinding = channelBinding !== "disable" && socket instanceof TLSSocket;
      Object.assign(this, { getStartupConf: () => login, enableChannelBinding });
      const connect = () => process.nextTick(() => socket.emit("connect"));
      internals.connection.stream = Object.assign(socket, { connect });
      if (channelBinding === "require") requireChannelBinding(internals);
      await super.connect();
      return this;
    }
  };
}
