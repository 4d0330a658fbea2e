import { expect, test, vi } from "vitest";
import { LazySignal } from "./lazy-signal.ts";

test("a signal that was read before the abort calls its listeners once, and keeps the first reason", () => {
  const signal = new LazySignal();
  const { real } = signal;
  const listener = vi.fn();
  real.addEventListener("abort", listener);
  expect(real.aborted).toBe(false);
  signal.abort("first");
  signal.abort("second");
  expect(listener).toHaveBeenCalledOnce();
  expect(signal.real).toBe(real);
  expect(real.reason).toBe("first");
});

test("a signal that is first read after the abort is already aborted, with its reason", () => {
  const signal = new LazySignal();
  signal.abort("timeout");
  expect(AbortSignal.any([signal.real]).reason).toBe("timeout");
});
