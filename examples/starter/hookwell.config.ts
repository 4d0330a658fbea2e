import { defineConfig, env } from "hookwell";
import { finlight, mailland, toden } from "hookwell/providers";

// The fallbacks let this example run with no set-up. Anyone can sign with them: in your own config, write env("…") alone.
const secret = (name: string, fallback: string) => (process.env[name] ? env(name) : fallback);

export const kyc = toden("kyc", { secrets: secret("TODEN_SECRET", "starter-toden-secret") });
const mail = mailland("mail", { secrets: secret("MAILLAND_SECRET", "whsec_starter-mailland-secret") });
const news = finlight("news", { secrets: secret("FINLIGHT_SECRET", "starter-finlight-secret") });

export default defineConfig({
  sources: [kyc, mail, news],
  handlers: [
    kyc.onLatest("verification", {
      name: "update-customer",
      async run({ entity, log }) {
        log.info({ verification: entity.id, status: entity.status }, "customer updated");
      },
    }),
    kyc.onEvery("*", {
      name: "audit-kyc",
      async run({ event, log }) {
        log.info({ ordering: event.ordering }, "event audited");
      },
    }),
    mail.onEvery("message.*", {
      name: "record-mail",
      async run({ event, log }) {
        log.info({ type: event.type }, "mail recorded");
      },
    }),
    news.onLatest("article", {
      name: "index-article",
      async run({ entity, log }) {
        log.info({ article: entity.id }, "article indexed");
      },
    }),
  ],
});
