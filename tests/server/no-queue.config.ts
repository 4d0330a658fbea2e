import { defineConfig } from "hookwell";
import { toden } from "hookwell/providers";
import { KYC_SECRET } from "../harness/in-config.ts";

const kyc = toden("kyc", { secrets: KYC_SECRET });

export default defineConfig({ sources: [kyc], handlers: [kyc.onEvery("*", { name: "nothing", run() {} })] });
