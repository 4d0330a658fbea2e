import { connect, isIP, type Socket } from "node:net";
import { checkServerIdentity, connect as connectTls } from "node:tls";
import { AbstractConnector, type RedisOptions } from "ioredis";
import type { Address, RedisSettings } from "./url.ts";

export function openSocket({ tls, family, path, hosts }: RedisSettings, address: Address): Socket {
  const target = path ? { path } : { ...address, family };
  if (!tls) return connect(target);
  // A cluster or a Sentinel may name a server by its IP address, while the certificate names the host in the URL.
  const names = [address.host, hosts[0].host];
  return connectTls({
    ...target,
    ...tls,
    // Node sends SNI only when asked to, and hosted servers choose the database by it.
    servername: names.find((name) => !isIP(name)),
    checkServerIdentity(_name, certificate) {
      const errors = names.map((name) => checkServerIdentity(name, certificate));
      return errors.includes(undefined) ? undefined : errors[0];
    },
  });
}

export interface SocketSource {
  /** May wait for as long as no server is available, but must reject once `signal` is aborted. */
  open(signal: AbortSignal): Promise<Socket>;
  /** Called when the client has logged in on that socket. */
  onReady?(socket: Socket): void;
}

type ConnectorOptions = Pick<RedisOptions, "Connector" | "tls" | "maintNotifications">;

/** The options that make an ioredis client, and each duplicate of it, take its sockets from `source`. */
export function connectThrough({ tls }: RedisSettings, source: SocketSource): ConnectorOptions {
  class Connector extends AbstractConnector {
    #attempt = new AbortController();

    constructor() {
      // On a silently dropped connection, waiting for a polite close only delays the next connection.
      super(0);
    }

    async connect(): Promise<Socket> {
      this.#attempt = new AbortController();
      const { signal } = this.#attempt;
      const socket = await source.open(signal).catch((error) => (signal.aborted ? undefined : Promise.reject(error)));
      if (socket && !signal.aborted) {
        this.stream = socket;
        return socket;
      }
      socket?.destroy();
      // ioredis and BullMQ both recognize a deliberate close by this text.
      throw new Error("Connection is closed.");
    }

    override check(): boolean {
      source.onReady?.(this.stream);
      return true;
    }

    override disconnect(): void {
      this.#attempt.abort();
      super.disconnect();
    }
  }
  // `tls` only tells ioredis which event to wait for. It cannot follow maintenance notices through a connector.
  return { Connector, tls: tls && {}, maintNotifications: "disabled" };
}
