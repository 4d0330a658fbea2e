import { defineConfig, defineProvider, env, hmac } from "hookwell";
import { mailland } from "hookwell/providers";
import { kyc } from "../harness/in-config.ts";

export const sms = defineProvider({
  name: "sms",
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-mac", signedContent: "{url}{body}" }),
});

export default defineConfig({
  sources: [
    kyc,
    mailland("mail", { secrets: env("MAIL_SECRET"), maxBodyBytes: 1000 }),
    mailland("spaced", { secrets: env("SPACED_SECRET") }),
    mailland("hidden", { secrets: env("HIDDEN_SECRET") }),
    mailland("guarded", { secrets: "guarded-secret", basicAuth: { username: "user", password: "password" } }),
    sms("sms", { secrets: "sms-secret", publicUrl: "http://hooks.example/webhooks/sms" }),
  ],
});
