import { env } from "hookwell";
import { toden } from "hookwell/providers";

export const kyc = toden("kyc", {
  secrets: [env("TODEN_SECRET"), env("TODEN_OLD_SECRET", { optional: true })],
  api: { key: env("TODEN_API_KEY") },
});
