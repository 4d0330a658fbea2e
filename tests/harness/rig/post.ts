import { type Agent, request } from "node:http";
import type { SignedDelivery } from "@hookwell/local";

export interface Reply {
  /** 0 where no whole reply came. */
  status: number;
  body: string;
}

const NO_REPLY: Reply = { status: 0, body: "" };

/** Sends a delivery once. Never rejects. */
export function post(agent: Agent, url: string, { path, method, headers, body }: SignedDelivery): Promise<Reply> {
  return new Promise((resolve) => {
    const outgoing = request(url + path, { agent, method, headers, timeout: 30_000 }, (incoming) => {
      let text = "";
      incoming.setEncoding("utf8").on("data", (chunk) => {
        text += chunk;
      });
      incoming.on("end", () => resolve({ status: incoming.statusCode ?? 0, body: text }));
      incoming.on("error", () => resolve(NO_REPLY));
    });
    outgoing.on("timeout", () => outgoing.destroy()).on("error", () => resolve(NO_REPLY));
    outgoing.end(body);
  });
}
