import { defineConfig } from "hookwell";
import { finlight, mailland, toden } from "hookwell/providers";
import { SECRET as secrets } from "../settings.ts";

export default defineConfig({
  sources: [toden("kyc", { secrets }), mailland("mail", { secrets }), finlight("news", { secrets })],
});
