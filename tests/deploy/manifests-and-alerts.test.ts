import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findProgram } from "@hookwell/local";
import { expect, onTestFinished, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { fixture } from "../harness/fixture.ts";
import { kyc, statusUpdate } from "../harness/kyc.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { scratchFolder } from "../harness/scratch.ts";
import { ADMIN_TOKEN, createStack } from "../harness/stack.ts";

const inDeploy = (path) => fileURLToPath(new URL(`../../deploy/${path}`, import.meta.url));
const read = (path) => parseAllDocuments(readFileSync(inDeploy(path), "utf8"))[0].toJS();
const containerOf = (path) => read(`kubernetes/${path}.yaml`).spec.template.spec.containers[0];

const queries = [
  ...read("prometheus/alerts.yaml").groups.flatMap(({ rules }) => rules.map(({ expr }) => expr)),
  ...read("grafana/dashboard.json").panels.flatMap(({ targets }) => targets.map(({ expr }) => expr)),
  read("kubernetes/keda/scaled-object.yaml").spec.triggers[0].metadata.query,
];

const hasIpv6 = Object.values(networkInterfaces())
  .flat()
  .some(({ address }) => address === "::1");
const LOOPBACKS = hasIpv6 ? ["127.0.0.1", "[::1]"] : ["127.0.0.1"];

const config = fixture("deploy/monitored");

test("the manifests' commands start from secret files, pass their probes and serve every metric named", async () => {
  const stripeApi = await startMockServer(() => ({ status: 401 }));
  const stack = await createStack({ config, migrated: false, env: { STRIPE_API_URL: stripeApi.url } });
  const secrets = { DATABASE_URL: stack.databaseUrl, REDIS_URL: stack.redis?.url, HOOKWELL_ADMIN_TOKEN: ADMIN_TOKEN };
  const env = (container) => ({
    ...Object.fromEntries(Object.keys(secrets).map((name) => [name, undefined])),
    ...Object.fromEntries(
      container.env.map(({ name }) => {
        writeFileSync(join(stack.directory, name), `${secrets[name.replace(/_FILE$/, "")] ?? ""}\n`);
        return [name, join(stack.directory, name)];
      }),
    ),
  });
  const migrate = containerOf("migrate/job");
  expect((await stack.run(migrate.args, env(migrate))).code).toBe(0);

  const started = [];
  for (const name of ["ingest", "worker", "admin"]) {
    const container = containerOf(`base/${name}`);
    const flags = container.args.slice(1).map((flag) => flag.replace(/=\d+$/, "=0"));
    const running = await stack[container.args[0]](flags, env(container));
    for (const { httpGet } of [container.startupProbe, container.livenessProbe, container.readinessProbe]) {
      // The kubelet calls the pod's own address, which on some clusters is IPv6.
      for (const host of LOOPBACKS) {
        expect((await fetch(running.opsUrl.replace("127.0.0.1", host) + httpGet.path)).status).toBe(200);
      }
    }
    started.push(running);
  }
  await started[0].deliver(kyc, statusUpdate("v1", "approved", "2026-01-01T00:00:00Z"));

  await expect
    .poll(async () => {
      const pages = await Promise.all(started.map(async ({ opsUrl }) => (await fetch(`${opsUrl}/metrics`)).text()));
      const samples = pages.flatMap((page) => page.split("\n"));
      return queries.flatMap((query) =>
        [...query.matchAll(/(hookwell_\w+)(?:\{(.*?)\})?/gs)]
          .map(([selector, name, label = ""]) => [selector, name, name === "hookwell_findings" ? 'code="ok"' : label])
          .filter(([, name, label]) => !samples.some((line) => line.split(/[{ ]/)[0] === name && line.includes(label)))
          .map(([selector]) => selector),
      );
    })
    .toEqual([]);
  for (const query of queries) expect(query).toContain("hookwell_");

  // The catch-up gets 401, and worker and admin must agree with doctor about it.
  for (const { opsUrl } of started.slice(1)) {
    const metrics = async () => (await fetch(`${opsUrl}/metrics`)).text();
    await expect.poll(metrics).toMatch(/^hookwell_findings\{code="catch_up_\w+",level="\w+",about="\w+"\} 1$/m);
  }
});

test("the rules report each finding that Hookwell's own alerts do", () => {
  const page = readFileSync(inDeploy("../docs/monitoring.md"), "utf8");
  const table = page.slice(page.indexOf("| Code |"), page.indexOf("## Metrics"));
  const documented = [...table.matchAll(/^\| (`.*?) \|/gm)].flatMap(([, cell]) => cell.match(/\w+/g));
  const selected = [...queries.join().matchAll(/code=~?"(.*?)"/g)].flatMap(([, codes]) => codes.split("|"));
  const byOtherMetrics = ["postgres_unusable", "queue_unusable", "dead_runs", "source_failing"];
  expect([...selected, ...byOtherMetrics].sort()).toEqual([...documented, "only_rejections", "source_quiet"].sort());
});

test("the selector in the docs picks out the migration job", () => {
  const page = readFileSync(inDeploy("../docs/deployment.md"), "utf8");
  const [, label, value] = /kubectl apply -k \S+ -l (\S+)=(\S+)/.exec(page);
  expect(read("kubernetes/migrate/job.yaml").metadata.labels).toMatchObject({ [label]: value });
});

const promtool = findProgram("promtool");

if (promtool) {
  test("the alert rules fire when they should, and only then", () => {
    const run = spawnSync(promtool, ["test", "rules", inDeploy("prometheus/alerts.test.yaml")], { encoding: "utf8" });
    expect(run.status, run.stdout + run.stderr).toBe(0);
  });

  test("every query of the dashboard and the scaler parses", () => {
    const rules = queries.map((query, n) => ({ record: `query${n}`, expr: query.replace("$__rate_interval", "1m") }));
    const folder = scratchFolder();
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "rules.json"), JSON.stringify({ groups: [{ name: "queries", rules }] }));
    const run = spawnSync(promtool, ["check", "rules", "rules.json"], { cwd: folder, encoding: "utf8" });
    expect(run.status, run.stdout + run.stderr).toBe(0);
  });
}
