import { randomInt } from "node:crypto";
import { freePort } from "@hookwell/local";

/**
 * A free port for a server that restarts, as text. It is below the range from which the system gives ports to outgoing
 * connections, so no other test takes it during the restart.
 */
export async function lastingPort() {
  for (;;) {
    const port = randomInt(15_000, 32_000);
    if ((await freePort(port)) === port) return String(port);
  }
}

export const devPorts = async () => ["--port", await lastingPort(), "--admin-port", await lastingPort()];
