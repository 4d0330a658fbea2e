import { createHmac, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders, Server } from "node:http";
import type { AddressInfo } from "node:net";
import { SECRET } from "../settings.ts";

/** Toden's signature and replay window, as a careful team would check them by hand. */
export function isAuthentic(headers: IncomingHttpHeaders, body: Buffer): boolean {
  const [, time, hex] = /^t=(\d+),v1=([0-9a-f]{64})$/.exec(String(headers["x-myaza-signature-v2"])) ?? [];
  if (!hex || Math.abs(Date.now() / 1000 - Number(time)) > 300) return false;
  return timingSafeEqual(
    Buffer.from(hex, "hex"),
    createHmac("sha256", SECRET).update(`${time}.`).update(body).digest(),
  );
}

export function serve(server: Server): void {
  server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }, () => {
    console.log(JSON.stringify({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, msg: "ready" }));
  });
}
