import { expect, test, vi } from "vitest";
import { LazySignal, withLazySignal } from "./lazy-signal.ts";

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

test("a context creates its signal only when it is read, also through a copy, a proxy or an heir", () => {
  const { signal } = new AbortController();
  const create = vi.fn(() => signal);
  const context = withLazySignal({ attempt: 1 }, create);
  expect(Object.keys(context)).toEqual(["attempt", "signal"]);
  expect(create).not.toHaveBeenCalled();
  for (const view of [context, { ...context }, new Proxy(context, {}), Object.create(context)])
    expect(view.signal).toBe(signal);
});

test("replacing one context's signal does not change another's", () => {
  const [own, replacement] = [new AbortController().signal, new AbortController().signal];
  const [changed, other] = [withLazySignal({}, () => own), withLazySignal({}, () => own)];
  changed.signal = replacement;
  expect({ ...changed }.signal).toBe(replacement);
  expect(other.signal).toBe(own);
});
