import { expect, test } from "vitest";
import { parseRedisUrl } from "./url.ts";

test.each([
  ["redis://", { hosts: [{ host: "localhost", port: 6379 }], database: 0, tls: undefined }],
  ["redis://[::1]:7000/3/", { hosts: [{ host: "::1", port: 7000 }], database: 3 }],
  ["redis://app:p@ss:w%2Frd+=@cache", { credentials: { username: "app", password: "p@ss:w/rd+=" } }],
  ["redis://cache?db=2&password=a+b&family=6&timeout=5s", { database: 2, credentials: { password: "a+b" }, family: 6 }],
  ["redis://cache?tls=true", { tls: { rejectUnauthorized: true } }],
  ["rediss://cache?ssl_cert_reqs=required#insecure", { tls: { rejectUnauthorized: true } }],
  ["redis://:x@a,b:1?sentinel=main", { hosts: [{ port: 26379 }, { port: 1 }], sentinel: { name: "main" } }],
])("%s is understood", (url, settings) => {
  expect(parseRedisUrl(url)).toMatchObject(settings);
});

test.each([
  ["redis://:hun/ter+2=@cache", /percent-encode/],
  ["redis://app:123/hunter@cache", /percent-encode/],
  ["redis://app:123?hunter@cache", /percent-encode/],
  ["redis://app:123#hunter@cache", /percent-encode/],
  ["redis://:hunter%zz@cache", /percent-encode/],
  ["redis://:hunter@cache:99999", /not a valid URL/],
  ["redis://cache/hunter", /must be a number/],
  ["redis://cache?prefix={hunter}", /only letters/],
  ["rediss://cache?ssl_ca_certs=/missing/hunter.pem", /ssl_ca_certs.*cannot be read/],
])("%s is refused, and none of it is quoted", (url, remedy) => {
  expect(() => parseRedisUrl(url)).toThrow(remedy);
  expect(() => parseRedisUrl(url)).not.toThrow(/hun|ter\+/);
});
