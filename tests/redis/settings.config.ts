import { defineConfig } from "hookwell";
import { kyc } from "../harness/in-config.ts";

export default defineConfig({ sources: [kyc], handlers: [kyc.onEvery("plain", { name: "plain", run() {} })] });
