import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

export interface Link {
  client: Socket;
  server: Socket;
  /** Once true, nothing passes in either direction, not even the news that one end has closed. */
  isDropped: boolean;
}

/** Sees the bytes of one connection. `fromServer` sends them on by itself, so that it can lose some. */
export interface Tap {
  fromClient(chunk: Buffer): void;
  fromServer(chunk: Buffer): void;
}

/** The network between clients and one server. It can lead new connections elsewhere, and drop old ones silently. */
export class Relay {
  readonly links = new Set<Link>();
  readonly #listener = createServer({ noDelay: true, allowHalfOpen: true }, (client) => this.#accept(client));
  #target: URL;
  #isCut = false;
  /** The server's URL, with the relay's port. */
  url = "";
  tap: ((link: Link) => Tap) | undefined;

  private constructor(url: string) {
    this.#target = new URL(url);
  }

  static async start(url: string): Promise<Relay> {
    const relay = new Relay(url);
    await relay.#listen(0);
    const own = new URL(url);
    own.port = String((relay.#listener.address() as AddressInfo).port);
    relay.url = own.href;
    return relay;
  }

  /** Open connections stay where they are, as after a change in DNS. */
  pointAt(url: string): void {
    this.#target = new URL(url);
  }

  /** Makes each round trip on new connections take at least this much longer. */
  delayReplies(ms: number): void {
    this.tap = ({ client }) => ({ fromClient() {}, fromServer: (chunk) => setTimeout(() => client.write(chunk), ms) });
  }

  /** Counts, on new connections, each time that a client sends after it has heard from the server. */
  countRoundTrips(): { count: number } {
    const roundTrips = { count: 0 };
    this.tap = ({ client }) => {
      let hasHeard = true;
      return {
        fromClient() {
          if (hasHeard) roundTrips.count++;
          hasHeard = false;
        },
        fromServer(chunk) {
          hasHeard = true;
          client.write(chunk);
        },
      };
    };
    return roundTrips;
  }

  /** Forgets open connections and tells neither end, as a NAT gateway does. Returns how many. */
  dropSilently(which: (link: Link) => boolean = () => true): number {
    const dropped = [...this.links].filter((link) => !link.isDropped && which(link));
    for (const link of dropped) link.isDropped = true;
    return dropped.length;
  }

  /** Drops the open connections silently, and also each new one until the returned function is called. */
  cut(): () => void {
    this.#isCut = true;
    this.dropSilently();
    return () => {
      this.#isCut = false;
    };
  }

  /** Closes every connection, and refuses new ones until `reopen`. */
  close(): void {
    this.#listener.close();
    this.reset();
  }

  async reopen(): Promise<void> {
    await this.#listen(Number(new URL(this.url).port));
  }

  /** Closes the open connections, and both ends notice. */
  reset(): void {
    for (const { client, server } of this.links) {
      client.destroy();
      server.destroy();
    }
  }

  async #listen(port: number): Promise<void> {
    // A worker with hundreds of queues opens that many connections at once.
    await once(this.#listener.listen({ port, host: "127.0.0.1", backlog: 2048 }), "listening");
  }

  #accept(client: Socket): void {
    const server = connect({ host: this.#target.hostname, port: Number(this.#target.port), noDelay: true });
    const link: Link = { client, server, isDropped: this.#isCut };
    const tap = this.tap?.(link);
    this.links.add(link);
    client.on("data", (chunk) => {
      if (link.isDropped) return;
      tap?.fromClient(chunk);
      server.write(chunk);
    });
    server.on("data", (chunk) => {
      if (link.isDropped) return;
      if (tap) tap.fromServer(chunk);
      else client.write(chunk);
    });
    const passOnClose = (to: Socket) => () => {
      if (!link.isDropped) to.destroySoon();
      if (client.destroyed && server.destroyed) this.links.delete(link);
    };
    client.on("error", () => {}).on("end", passOnClose(server));
    client.on("close", passOnClose(server));
    server.on("error", () => {}).on("close", passOnClose(client));
  }
}
