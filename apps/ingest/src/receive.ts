import type { IncomingMessage } from "node:http";
import { type HeaderMap, isRefusal, type Refusal, refuse, verifyDelivery } from "@hookwell/core";
import { acceptDelivery, answerGetHandshake, type Outcome } from "./accept.ts";
import { COMMIT_DEADLINE_MS, type Commits } from "./commits.ts";
import type { Endpoint } from "./endpoints.ts";
import { type BodyBudget, readBody } from "./read-body.ts";
import type { RejectionKeeper } from "./rejection-keeper.ts";
import type { Tally } from "./tally.ts";

export interface ReceiveParts {
  budget: BodyBudget;
  commits: Commits;
  rejections: RejectionKeeper;
  tally: Tally;
}

export const NOT_STORED: Outcome = { kind: "unavailable", cause: "not_stored" };

/**
 * Reads, verifies and stores one delivery, and gives undefined where the sender hung up. If Postgres is slow it calls
 * `onDeadline` and goes on: the body stays in memory until its commit ends, and so holds its share of the budget.
 */
export async function receive(
  { budget, commits, rejections, tally }: ReceiveParts,
  endpoint: Endpoint,
  { incoming, trace, onDeadline }: { incoming: IncomingMessage; trace: string | null; onDeadline(): void },
): Promise<Outcome | undefined> {
  const { source } = endpoint;
  const { method = "POST", url = "" } = incoming;
  const query = url.includes("?") ? url.slice(url.indexOf("?")) : "";
  if (method === "GET") return answerGetHandshake(endpoint, query);

  const headers = incoming.headers as HeaderMap;
  const receivedAtMs = Date.now();
  const reject = (refusal: Refusal, body: Buffer | null): Outcome => {
    rejections.keep(source, refusal, { method, query, headers, body }, receivedAtMs);
    return { kind: "rejected", refusal };
  };

  const share = budget.share();
  let deadline: NodeJS.Timeout | undefined;
  try {
    const { maxBodyBytes } = source.options;
    const body = await readBody(incoming, maxBodyBytes, share);
    if (body === "aborted") return undefined;
    if (body === "full") return { kind: "unavailable", cause: "full" };
    if (body === "too_large") {
      return reject(refuse("body_too_large", `The body is over ${maxBodyBytes} bytes (maxBodyBytes).`), null);
    }

    const delivery = { method, query, headers, body };
    const verdict = verifyDelivery(source, endpoint.keys, delivery, receivedAtMs);
    if (isRefusal(verdict)) return reject(verdict, body);
    tally.matched(source.name, verdict.matched, receivedAtMs);

    deadline = setTimeout(onDeadline, COMMIT_DEADLINE_MS);
    const outcome = await acceptDelivery(commits, source, { delivery, receivedAtMs, trace, share }, verdict);
    return outcome.kind === "rejected" ? reject(outcome.refusal, body) : outcome;
  } finally {
    clearTimeout(deadline);
    share.release();
  }
}
