import { defineConfig } from "hookwell";
import { kyc } from "../harness/in-config.ts";

// Only a child process has `send`.
if (process.send) process.exit(1);

export default defineConfig({
  sources: [kyc],
  leaseMs: 2000,
  handlers: [
    kyc.onEvery("*", {
      name: "h",
      run({ attempt }) {
        if (attempt === 1) process.exit(1);
      },
    }),
  ],
});
