// Compiled by types.test.ts, and never run. Each statement compiles with release 0.1.0, and must keep compiling.
import { defineProvider, type Handler, hmac, type RunContext, type Source, type SourceOptions } from "hookwell";
import { finlight, mailland, stripe, toden } from "hookwell/providers";
import { expectTypeOf } from "vitest";

const secrets = "secret";
const name = "handler";
const kyc = toden("kyc", { secrets });
const mail = mailland("mail", { secrets });
const billing = stripe("billing", { secrets });

interface Mine {
  mine: number;
}

kyc.onLatest("verification", {
  name,
  run({ event, entity: { status } }) {
    const mine: Mine = event.payload;
    if (status !== "approved" && status !== "declined") return mine;
    // An open union of statuses would not narrow like this.
    const decision: "approved" | "declined" = status;
    return decision;
  },
});
billing.onEvery("anything", { name, run: ({ event }) => expectTypeOf(event.payload).toBeAny() });
kyc.onEvery<Mine>("*", { name, run: ({ event }) => expectTypeOf(event.payload).toEqualTypeOf<Mine>() });
kyc.onEvery(String(name), { name, run: ({ event }: RunContext<Mine>) => event.payload.mine });

// All sources are one type.
export const handlers: Handler[] = [kyc, mail, billing].map((source) => source.onEvery("*", { name, run() {} }));
export const either = (Math.random() > 0.5 ? kyc : mail).onLatest("kind", { name, run() {} });
export const sameType: (typeof kyc)[] = [mail, billing, finlight("news", { secrets })];
export const returned: ReturnType<typeof stripe>[] = [kyc, billing];
export const annotated: Source = stripe("billing", { secrets });
expectTypeOf<ReturnType<typeof stripe>>().toEqualTypeOf<Source>();

// A preset is an ordinary function.
const own = defineProvider({ name: "own", signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-sig" }) });
export const presets: ((name: string, options: SourceOptions) => Source)[] = [toden, stripe, own];
export const made: Source[] = [toden, mailland, stripe].map((preset) => preset("name", { secrets }));
export const wrapped: typeof stripe = (sourceName, options) => stripe(sourceName, { ...options, toleranceSeconds: 60 });
