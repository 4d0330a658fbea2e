import { defineConfig, env } from "@hookwell/core";
import { expect, test } from "vitest";
import { resolveDestinations } from "./resolve.ts";

const sources = [{ name: "kyc", scheme: { headers: [] }, provider: { name: "test" }, options: { secrets: [] } }];
const resolve = (alerts) => resolveDestinations(defineConfig({ sources, alerts }).alerts, ".");
const url = "http://127.0.0.1/hook";

test.each([
  [{}, "at least one of slack, pagerDuty and webhook"],
  [{ slack: url, silentMs: { kcy: 1000 } }, 'names "kcy", but the sources are kyc'],
  [{ slack: url, consoleUrl: "ops.example.test" }, "consoleUrl must be an address"],
  [{ slack: `"${url}"` }, "alerts.slack must be an http or https URL"],
  [{ slack: env("UNSET_SLACK_URL") }, "UNSET_SLACK_URL"],
  [{ pagerDuty: url }, "routing key alone"],
  [{ webhook: { url, secret: "not base64!" } }, "must be base64"],
])("%j is refused with its cause", (alerts, cause) => {
  expect(() => resolve(alerts)).toThrow(cause);
});

test("a destination whose optional secret is unset is left out", () => {
  const destinations = resolve({ slack: url, pagerDuty: env("UNSET_ROUTING_KEY", { optional: true }) });
  expect(destinations.map(({ name }) => name)).toEqual(["slack"]);
});
