import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "@hookwell/core";
import { refuseWindows } from "../refuse-windows.ts";
import { findProgram, freePort, launchServer, type PrivateServer, stopOrphan } from "./server-process.ts";

export interface RedisOptions {
  directory: string;
  password: string;
  /** Any free port by default. */
  port?: number;
  /** More lines for redis.conf. */
  settings?: string[];
}

export function findRedis(): string | undefined {
  return findProgram("redis-server") ?? findProgram("valkey-server");
}

export async function startRedis({ directory, password, ...options }: RedisOptions): Promise<PrivateServer> {
  refuseWindows();
  const program = findRedis();
  if (!program) throw new SetupError("No redis-server or valkey-server is installed. Set HOOKWELL_QUEUE=postgres.");
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  await stopOrphan(directory, "SIGTERM");
  const port = options.port ?? (await freePort());
  const settings = [
    "bind 127.0.0.1",
    `port ${port}`,
    `requirepass ${JSON.stringify(password)}`,
    "appendonly yes",
    'save ""',
    "maxmemory-policy noeviction",
    ...(options.settings ?? []),
  ];
  // In a file, since any user can read a command line.
  writeFileSync(join(directory, "redis.conf"), `${settings.join("\n")}\n`, { mode: 0o600 });
  const ready = /Ready to accept connections/;
  const server = await launchServer(program, ["redis.conf"], { directory, ready, stopSignal: "SIGTERM" });
  return { ...server, port, url: `redis://:${encodeURIComponent(password)}@127.0.0.1:${port}` };
}
