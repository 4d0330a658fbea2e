import { defineConfig, defineProvider, env, hmac, secretFile, sql } from "hookwell";
import { finlight, mailland, toden } from "hookwell/providers";

export const MAILLAND_SECRET = "whsec_docs_example_secret_do_not_use";

const basicAuth = { username: "fin", password: "pa:ss:word" };
const mail = mailland("mail", { secrets: MAILLAND_SECRET });
const kyc = toden("kyc", { secrets: ["old", "new"] });
const byUrl = defineProvider({
  name: "by-url",
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature", signedContent: "{url}{body}" }),
});

export default defineConfig({
  sources: [
    mail,
    kyc,
    toden("reversed", { secrets: ["new", "old"] }),
    toden("legacy", { secrets: "old", allowLegacySignature: true }),
    toden("small", { secrets: "old", maxBodyBytes: 64 }),
    toden("pasted", { secrets: [env("WITH_LF"), env("WITH_CRLF"), secretFile("secret.txt")] }),
    finlight("news", { secrets: "old" }),
    finlight("lenient", { secrets: "old", allowMissingTimestamp: true }),
    finlight("keyed", { secrets: "old", headerKey: "key" }),
    finlight("basic", { secrets: "old", basicAuth }),
    finlight("both", { secrets: "old", headerKey: "key", basicAuth }),
    byUrl("proxied", { secrets: "old", publicUrl: "https://hooks.example/in" }),
  ],
  handlers: [
    kyc.onEvery("form", {
      name: "form",
      run: ({ event, tx }) => tx.execute(sql`insert into effects (note) values (${event.payload.text})`),
    }),
  ],
});
