import { defineConfig, secretFile } from "hookwell";
import { mailland } from "hookwell/providers";
import { effect, isOpen, kyc } from "../harness/in-config.ts";

const mail = mailland("mail", { secrets: secretFile("mail-secret") });

export default defineConfig({
  sources: [kyc, mail],
  handlers: [
    kyc.onEvery("*", {
      name: "notify",
      retry: { attempts: 1 },
      run(run) {
        if (!isOpen("fixed")) throw new Error(`No template for ${run.event.payload.externalUserId}`);
        return effect(run, "notify");
      },
    }),
    mail.onEvery("message.*", { name: "mail-to-app", run: (run) => effect(run, "mail-to-app") }),
  ],
});
