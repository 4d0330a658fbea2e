import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import type * as adaptor from "@hono/node-server";
import { SetupError } from "@hookwell/core";
import { settlesWithin } from "./loop.ts";

export interface Address {
  /** 0 takes any free port. */
  port: number;
  /** Every interface by default. */
  host?: string;
}

interface Listener {
  url: string;
  /** Stops accepting connections, gives active requests `graceMs` to finish, and then closes their connections. */
  close(graceMs: number): Promise<void>;
}

/** A slower sender gets 408. Vendors themselves give up after 30 seconds or less. */
export const REQUEST_TIMEOUT_MS = 30_000;

const SERVER_OPTIONS = {
  headersTimeout: 10_000,
  requestTimeout: REQUEST_TIMEOUT_MS,
  connectionsCheckingInterval: 1000,
  // Longer than load balancers keep idle connections (60 s on AWS, 600 s on Google Cloud), or they would answer 502.
  keepAliveTimeout: 620_000,
};

const LISTEN_PROBLEMS: Record<string, string> = {
  EADDRINUSE: "is in use. Stop what uses it, or choose another port",
  EACCES: "is not open to this user. Choose a port above 1023",
};

export type Fetch = Parameters<typeof adaptor.createAdaptorServer>[0]["fetch"];

export async function listen(
  fetch: Fetch,
  { port, host }: Address,
  { drainsRequests = false } = {},
): Promise<Listener> {
  const { createAdaptorServer } = await import("@hono/node-server");
  const server = createAdaptorServer({
    fetch,
    serverOptions: SERVER_OPTIONS,
    // Handlers may share the process, and expect the platform's own Request and Response.
    overrideGlobalObjects: false,
    autoCleanupIncoming: !drainsRequests,
  }) as Server;
  try {
    // Given no host, Node listens on IPv6 and IPv4 both, or on IPv4 alone where the machine has no IPv6.
    await once(server.listen({ port, host: host === "::" ? undefined : host, backlog: 4096 }), "listening");
  } catch (error) {
    const problem = LISTEN_PROBLEMS[Object(error).code] ?? `cannot be opened on ${host}. Check --host and HOST`;
    throw new SetupError(`Port ${port} ${problem}.`);
  }
  const bound = server.address() as AddressInfo;
  const isEverywhere = bound.address === "::" || bound.address === "0.0.0.0";
  const name = isEverywhere ? "127.0.0.1" : bound.family === "IPv6" ? `[${bound.address}]` : bound.address;
  return {
    url: `http://${name}:${bound.port}`,
    async close(graceMs) {
      // close() ends only the connections that are idle now. The others become idle as their replies are sent.
      const reaper = setInterval(() => server.closeIdleConnections(), 50);
      await settlesWithin(graceMs, new Promise((resolve) => server.close(resolve)));
      clearInterval(reaper);
      server.closeAllConnections();
    },
  };
}
