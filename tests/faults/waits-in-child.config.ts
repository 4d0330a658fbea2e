import { defineConfig } from "hookwell";
import { gate, kyc, note } from "../harness/in-config.ts";

// Only a child process has `send`.
const inChild = Boolean(process.send);
if (inChild) {
  note({ loading: true });
  await gate("loaded");
}

export default defineConfig({
  sources: [kyc],
  leaseMs: 2000,
  handlers: [
    kyc.onEvery("*", {
      name: "h",
      run({ attempt }) {
        note({ attempt, inChild });
        if (attempt === 1) process.exit(1);
      },
    }),
  ],
});
