import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

// Apart from `npm test`, because each example installs its own dependencies from the registry.
export default defineConfig({
  test: {
    include: ["tests/frameworks/*.test.ts"],
    globalSetup: fileURLToPath(new URL("../harness/global-setup.ts", import.meta.url)),
    testTimeout: 600_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 50 } },
  },
});
