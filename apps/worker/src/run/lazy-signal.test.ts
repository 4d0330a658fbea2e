import { expect, test, vi } from "vitest";
import { LazySignal, withLazySignal } from "./lazy-signal.ts";

test("a signal that was read before the abort calls its listeners once, and keeps the first reason", () => {
  const signal = new LazySignal();
  const real = signal.read();
  const listener = vi.fn();
  real.addEventListener("abort", listener);
  expect(real.aborted).toBe(false);
  signal.abort("first");
  signal.abort("second");
  expect(listener).toHaveBeenCalledOnce();
  expect(signal.read()).toBe(real);
  expect(real.reason).toBe("first");
});

test("a signal that is first read after the abort is already aborted, with its reason", () => {
  const signal = new LazySignal();
  signal.abort("timeout");
  expect(AbortSignal.any([signal.read()]).reason).toBe("timeout");
});

test("a context creates its signal only when it is read", () => {
  const read = vi.fn(new LazySignal().read);
  const context = withLazySignal({ attempt: 1 }, read);
  expect(Reflect.ownKeys(context)).toEqual(["attempt", "signal"]);
  expect(read).not.toHaveBeenCalled();
  expect(context.signal).toBeInstanceOf(AbortSignal);
});

const bindingProxy = {
  get(target, name, receiver) {
    const value = Reflect.get(target, name, receiver);
    return typeof value === "function" ? value.bind(target) : value;
  },
};

test.each(
  Object.entries({
    "a copy": (context) => ({ ...context }),
    "a frozen context": Object.freeze,
    "an object that inherits from it": (context) => Object.create(context),
    "a proxy that binds functions": (context) => new Proxy(context, bindingProxy),
    "a proxy that takes every name as text": (context) =>
      new Proxy(context, { get: (target, name, receiver) => Reflect.get(target, `${name}`, receiver) }),
    "a copy of its one getter": (context) =>
      Object.defineProperty({}, "signal", Object.getOwnPropertyDescriptor(context, "signal")),
  }),
)("a wrapper reads the signal through %s", (_, wrap) => {
  const signal = new LazySignal();
  expect(wrap(withLazySignal({}, signal.read)).signal).toBe(signal.read());
});

test("replacing one context's signal does not change another's", () => {
  const [own, replacement] = [new AbortController().signal, new AbortController().signal];
  const [changed, other] = [withLazySignal({}, () => own), withLazySignal({}, () => own)];
  changed.signal = replacement;
  expect({ ...changed }.signal).toBe(replacement);
  expect(other.signal).toBe(own);
});
