import { afterAll, vi } from "vitest";

// The next test file runs in this same process.
afterAll(() => void vi.unstubAllEnvs());
