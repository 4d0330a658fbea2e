import { defineConfig } from "hookwell";
import { toden } from "hookwell/providers";
import { KYC_SECRET } from "../harness/in-config.ts";

export default defineConfig({ sources: [toden("kyc", { secrets: KYC_SECRET, maxBodyBytes: 100_000 })] });
