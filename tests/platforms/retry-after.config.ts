import { defineConfig, forward, RetryLaterError } from "hookwell";
import { toden } from "hookwell/providers";
import { KYC_SECRET } from "../harness/in-config.ts";

const url = process.env.SERVER_URL;
const kyc = toden("kyc", { secrets: KYC_SECRET, api: { key: "k", baseUrl: url } });
const retry = { delayMs: 60_000, maxDelayMs: 60_000 };
const to = (path: string) => forward({ url: url + path, secret: `whsec_${"A".repeat(44)}` });

export default defineConfig({
  sources: [kyc],
  handlers: [
    kyc.onEvery("*", { name: "zero", retry, run: to("/zero") }),
    kyc.onEvery("*", { name: "long", retry, run: to("/long") }),
    kyc.onLatest("verification", { name: "fetch", retry, run: ({ fetchCurrent }) => fetchCurrent() }),
    kyc.onEvery("*", {
      name: "own",
      retry,
      run() {
        throw new RetryLaterError({ delayMs: 30_000 });
      },
    }),
  ],
});
