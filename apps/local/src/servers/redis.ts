import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "@hookwell/core";
import { findProgram, freePort, type PrivateServer, spawnServer, stopServer } from "./server-process.ts";

export interface RedisOptions {
  directory: string;
  password: string;
  /** Any free one by default. */
  port?: number;
}

export function findRedis(): string | undefined {
  return findProgram("redis-server") ?? findProgram("valkey-server");
}

export async function startRedis({ directory, password, ...options }: RedisOptions): Promise<PrivateServer> {
  const program = findRedis();
  if (!program) throw new SetupError("No redis-server or valkey-server is installed.");
  const port = options.port ?? (await freePort());
  mkdirSync(directory, { recursive: true });
  // In a file, since any user can read a command line.
  const settings = ["bind 127.0.0.1", `port ${port}`, `requirepass ${password}`, "appendonly yes", 'save ""'];
  writeFileSync(join(directory, "redis.conf"), `${settings.join("\n")}\nmaxmemory-policy noeviction\n`, {
    mode: 0o600,
  });
  const child = await spawnServer(program, ["redis.conf"], /Ready to accept connections/, { cwd: directory });
  const url = `redis://:${password}@127.0.0.1:${port}`;
  return { url, port, pid: child.pid as number, stop: () => stopServer(child, "SIGTERM") };
}
