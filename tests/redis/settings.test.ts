import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { createServer } from "node:tls";
import { freePort } from "@hookwell/local";
import { describe, expect } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { kyc, plainEvent } from "../harness/kyc.ts";
import { test } from "../harness/rig-test.ts";
import { createStack, hasRedis, until } from "../harness/stack.ts";
import { openQueue, pingError } from "./open-queue.ts";
import { send, startCluster, startSentinel, withHosts } from "./servers.ts";

/** The remedy with which this URL would stop a worker's start-up. */
async function remedyFor(rig, url) {
  const { backend, close } = openQueue(rig, url);
  const remedy = await until(async () => {
    const error = await pingError(backend);
    return error?.name === "SetupError" && error.message;
  });
  await close();
  return remedy;
}

/** A certificate for `localhost` that is its own authority. */
function makeCertificate(rig) {
  const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(rig.directory, name));
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost";
  const args = [...request.split(" "), "-addext", "subjectAltName=DNS:localhost", "-out", cert, "-keyout", key];
  execFileSync("openssl", args, { stdio: "ignore" });
  return { cert, key };
}

const overTls = (url, port) => url.replace("redis:", "rediss:").replace(/127\.0\.0\.1:\d+/, `localhost:${port}`);

describe.runIf(hasRedis).concurrent("REDIS_URL", () => {
  test("a missing database is refused, and nothing is written to database 0", async ({ rig }) => {
    const server = await rig.redis("redis", ["databases 1"]);
    expect(await remedyFor(rig, `${server.url}/3`)).toMatch(/no database with the number.*NODATABASE/);
    expect(await send(server, "dbsize")).toBe(0);

    await openQueue(rig, `${server.url}?prefix=staging`).carriesJobs();
    expect((await send(server, "keys", "*")).filter((key) => !key.startsWith("staging:"))).toEqual([]);
  });

  test("a missing password and a missing permission are named, and the remedy's ACL is enough", async ({ rig }) => {
    const server = await rig.redis();
    const login = (user) => `redis://${user}:a%2Fb+c@127.0.0.1:${server.port}`;
    const grant = (user, rules) => send(server, "acl", "setuser", user, "on", ">a/b+c", ...rules.split(" "));
    await grant("no-scripts", "~* +@all -@scripting");
    await grant("no-info", "~* +@all -@dangerous");
    await grant("other-keys", "~app:* +@all");
    await grant("enough", "~bull:* +@all -@dangerous +info +role");

    expect(await remedyFor(rig, `redis://127.0.0.1:${server.port}`)).toMatch(/user or password.*NOAUTH/);
    for (const user of ["no-scripts", "no-info", "other-keys"]) {
      expect(await remedyFor(rig, login(user))).toMatch(/\+@all -@dangerous \+info \+role.*NOPERM/);
    }
    await openQueue(rig, login("enough")).carriesJobs();
  });

  test("TLS takes a private authority and a client certificate, and names what is missing", async ({ rig }) => {
    const { cert, key } = makeCertificate(rig);
    const port = await freePort();
    const files = [`tls-cert-file ${cert}`, `tls-key-file ${key}`, `tls-ca-cert-file ${cert}`];
    const url = overTls((await rig.redis("redis", [`tls-port ${port}`, ...files])).url, port);
    const ours = `ssl_certfile=${cert}&ssl_keyfile=${key}`;

    expect(await remedyFor(rig, `${url}?${ours}`)).toMatch(/ssl_ca_certs.*SELF_SIGNED/);
    const byAddress = url.replace("localhost", "127.0.0.1");
    expect(await remedyFor(rig, `${byAddress}?ssl_ca_certs=${cert}&${ours}`)).toMatch(/for another host/);
    expect(await remedyFor(rig, `${url}?ssl_ca_certs=${cert}`)).toMatch(/requires a client certificate/);
    await openQueue(rig, `${url}?ssl_ca_certs=${cert}&${ours}`).carriesJobs();
    await openQueue(rig, `${byAddress}/1?ssl_cert_reqs=CERT_NONE&${ours}`).carriesJobs();
  });

  test("every TLS connection sends the host's name as SNI", async ({ rig }) => {
    const { cert, key } = makeCertificate(rig);
    const redis = await rig.redis();
    const names = [];
    const router = createServer({ cert: readFileSync(cert), key: readFileSync(key) }, (client) => {
      names.push(client.servername);
      const server = connect(redis.port, "127.0.0.1").on("error", () => {});
      client
        .on("error", () => {})
        .pipe(server)
        .pipe(client);
    });
    rig.onClose(() => router.close());
    await once(router.listen(0, "127.0.0.1"), "listening");
    await openQueue(rig, `${overTls(redis.url, router.address().port)}?ssl_ca_certs=${cert}`).carriesJobs();
    expect(new Set(names)).toEqual(new Set(["localhost"]));
  });

  test("each mistake with Sentinel is named", async ({ rig }) => {
    const [primary] = await rig.redisPair();
    const sentinel = await startSentinel(rig, primary, "its-own");
    const url = withHosts(primary.url, [sentinel.port]);

    expect(await remedyFor(rig, sentinel.url)).toMatch(/is a Sentinel. Add \?sentinel=NAME/);
    expect(await remedyFor(rig, `${primary.url}?sentinel=main`)).toMatch(/is not a Sentinel/);
    expect(await remedyFor(rig, `${url}?sentinel=main`)).toMatch(/sentinel_password.*WRONGPASS/);
    expect(await remedyFor(rig, `${url}?sentinel=mian&sentinel_password=its-own`)).toMatch(/no primary with the name/);
    await openQueue(rig, `${url}?sentinel=main&sentinel_password=its-own`).carriesJobs();
  });

  test("real processes use a cluster that was unreachable when they started, and say what is wrong", async ({
    rig,
  }) => {
    const config = fixture("redis/settings");
    const [{ other, owner }, stack] = await Promise.all([
      startCluster(rig),
      createStack({ config, backend: "redis", cleanUp: (stop) => rig.onClose(stop) }),
    ]);
    const relay = await rig.relay(other.url);
    const reconnect = relay.cut();
    const env = { REDIS_URL: relay.url };
    const [ingest, worker, admin, numbered, malformed] = await Promise.all([
      stack.ingest([], env),
      stack.worker([], env),
      stack.admin([], env),
      stack.run(["worker"], { REDIS_URL: `${other.url}/3` }),
      stack.run(["worker"], { REDIS_URL: "redis://:ab/c+d=@127.0.0.1" }),
    ]);
    expect(numbered).toMatchObject({ code: 1, stderr: expect.stringContaining("only database 0") });
    expect(malformed).toMatchObject({ code: 1, stderr: expect.stringContaining("percent-encode") });
    expect(malformed.output).not.toContain("c+d");
    expect((await ingest.deliver(kyc, plainEvent("plain", "early"))).status).toBe(200);

    reconnect();
    let sent = 0;
    await until(async () => {
      await ingest.deliver(kyc, plainEvent("plain", `late-${sent++}`));
      const finished = (queue) => send(owner, "exists", `{hookwell}:${queue}:completed`);
      return (await finished("events-kyc")) && (await finished("handler-plain"));
    });
    await stack.drained();
    await until(async () => (await fetch(`${worker.opsUrl}/readyz`)).ok);
    await until(async () => /"completed":[1-9]/.test(await (await admin.request("/queues/api/queues")).text()));

    await send(owner, "config", "set", "maxmemory", 1);
    await until(() => worker.output.includes('"code":"OOM"'));
    expect((await stack.run(["doctor"], { ...env, ...admin.env })).output).toContain("(OOM)");
  });
});
