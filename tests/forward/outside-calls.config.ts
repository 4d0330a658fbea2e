import { defineConfig, env, forward, type RunContext, sql } from "hookwell";
import { mailland, stripe, toden } from "hookwell/providers";
import { KYC_SECRET } from "../harness/in-config.ts";

const api = { key: env("API_KEY"), baseUrl: `${process.env.MOCK_URL}/` };
const kyc = toden("kyc", { secrets: KYC_SECRET, api });
const billing = stripe("billing", { secrets: "s", api });
const mail = mailland("mail", { secrets: "s" });
const retry = { attempts: 3, delayMs: 1 };
const toApp = forward({ url: `${process.env.MOCK_URL}/app?from=hookwell`, secret: env("APP_SECRET") });
async function ask({ event, tx, fetchCurrent }: RunContext) {
  const { status, raw } = await fetchCurrent();
  await tx.execute(sql`insert into effects (key, status, note) values (${event.key}, ${status}, ${raw.note})`);
}

export default defineConfig({
  sources: [kyc, billing, mail],
  handlers: [
    mail.onEvery("*", { name: "mail-to-app", retry, run: toApp }),
    kyc.onLatest("verification", { name: "kyc-to-app", retry, run: toApp }),
    kyc.onEvery("verification.completed", { name: "ask-toden", retry, run: ask }),
    billing.onEvery("invoice.paid", { name: "ask-stripe", retry, run: ask }),
    kyc.onEvery("verification.failed", { name: "hurry-toden", retry: { attempts: 1 }, timeoutMs: 1500, run: ask }),
    billing.onEvery("invoice.voided", { name: "hurry-stripe", retry: { attempts: 1 }, timeoutMs: 1500, run: ask }),
  ],
});
