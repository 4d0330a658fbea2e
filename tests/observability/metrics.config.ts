import { defineConfig, PermanentError } from "hookwell";
import { gate, kyc } from "../harness/in-config.ts";

export default defineConfig({
  sources: [kyc],
  handlers: [
    kyc.onEvery("*", {
      name: "fails",
      run() {
        throw new PermanentError("no");
      },
    }),
    kyc.onEvery("*", { name: "stuck", concurrency: 1, run: () => gate("never") }),
  ],
});
