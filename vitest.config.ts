import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      { test: { name: "unit", include: ["{apps,packages}/*/src/**/*.test.ts"], testTimeout: 60_000 } },
      {
        test: {
          name: "system",
          include: ["{tests,examples}/**/*.test.ts"],
          globalSetup: "tests/support/global-setup.ts",
          // Deadlines for a hang, not measures of speed.
          testTimeout: 120_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 60_000, interval: 25 } },
        },
      },
    ],
    // The tests mostly wait on other processes, so even two cores can keep two going.
    maxWorkers: 2,
  },
});
