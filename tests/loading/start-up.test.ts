import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { runsOf } from "../harness/gates.ts";
import { KYC, kyc, plainEvent } from "../harness/kyc.ts";
import { createStack } from "../harness/stack.ts";

const withSecrets = (secrets) => `export default defineConfig({ sources: [toden("kyc", { secrets: ${secrets} })] });`;
const write = (stack, name, text) => writeFileSync(join(stack.directory, name), text);
const statusWith = async (ingest, secrets) => (await ingest.deliver(kyc, { secrets })).status;

test("a mistake stops start-up with one sentence that names the field and the remedy", async () => {
  const good = withSecrets('"s"');
  const stack = await createStack({ config: good });
  const { url } = await stack.ingest();
  const wrongPassword = stack.databaseUrl.replace(/:[^:@]+@/, ":hunter2@");
  const cases = [
    [
      withSecrets('env("KYC_SECRET")'),
      { KYC_SECRET: "\r\n" },
      /^Source "kyc": secrets needs the variable KYC_SECRET, /,
    ],
    [withSecrets('secretFile("absent")'), {}, /^Source "kyc": secrets needs the file .*absent, /],
    [withSecrets('""'), {}, /^Source "kyc": secrets is empty/],
    [withSecrets('"s", tolerance: 5'), {}, /^Source "kyc": tolerance is not an option.*toleranceSeconds/],
    ["export const config = {};", {}, /must end in `export default defineConfig/],
    ["export default defineConfig({", {}, /could not be loaded/],
    [good, { DATABASE_URL: "" }, /^DATABASE_URL is not set/],
    [good, { HOOKWELL_DATABASE_URL: wrongPassword }, /^Postgres refused the password/],
    [good, { REDIS_URL: "", HOOKWELL_QUEUE: "" }, /^REDIS_URL is not set/],
    [good, { PORT: new URL(url).port }, /^Port \d+ is in use/],
  ];
  for (const [config, env, sentence] of cases) {
    stack.writeConfig(config);
    const { code, stderr } = await stack.run(["ingest"], { HOST: "127.0.0.1", PORT: "0", ...env });
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(sentence) });
    expect(stderr).not.toMatch(/hunter2|node_modules/);
  }
  expect(await stack.run(["ingest", "--port", "http"])).toMatchObject({ code: 2 });
});

test("a worker needs no signing secret, and ingest never loads lazy handlers", async () => {
  const stack = await createStack({
    config: `import { kyc } from "./sources.ts";
      export default defineConfig({ sources: [kyc], handlers: () => import("./handlers.ts") });`,
  });
  stack.writeConfig(`export const kyc = toden("kyc", { secrets: env("SIGNING") });`, "sources.ts");
  stack.writeConfig(
    `import { kyc } from "./sources.ts";
     if (process.env.SIGNING) throw new Error("Ingest loaded the handlers.");
     export default [kyc.onEvery("*", { name: "lazy", run() {} })];`,
    "handlers.ts",
  );
  const [ingest] = await Promise.all([stack.ingest([], { SIGNING: "s" }), stack.worker()]);
  await ingest.deliver(kyc, { ...plainEvent("t", "a"), secrets: "s" });
  await expect.poll(() => runsOf(stack, "lazy")).toMatchObject([{ state: "done" }]);
});

test(".env is read as editors save it, and a secret file again when it changes", async () => {
  const secrets = '[env("FIRST"), env("SECOND"), env("UNSET", { optional: true }), secretFile("secret")]';
  const stack = await createStack({ config: withSecrets(secrets) });
  write(stack, ".env", '\uFEFFFIRST = one \r\n\r\n  # a comment\r\nexport SECOND="two"\r\n');
  write(stack, "secret", "\uFEFFold\r\n\r\n");
  const ingest = await stack.ingest();
  for (const secret of ["one", "two", "old"]) expect(await statusWith(ingest, secret)).toBe(200);

  write(stack, "secret", "new\n");
  await expect.poll(() => statusWith(ingest, "new")).toBe(200);
  expect(await statusWith(ingest, "old")).toBe(401);
  rmSync(join(stack.directory, "secret"));
  await expect.poll(() => ingest.output).toContain("its last value stays in use");
  expect(await statusWith(ingest, "new")).toBe(200);
});

test.each(["mts", "js", "mjs"])("hookwell.config.%s is found too", async (extension) => {
  const stack = await createStack({ config: "" });
  rmSync(join(stack.directory, "hookwell.config.ts"));
  stack.writeConfig(`${KYC} export default defineConfig({ sources: [kyc] });`, `hookwell.config.${extension}`);
  expect((await (await stack.ingest()).deliver(kyc)).status).toBe(200);
});

test("a JavaScript config may import its handlers from TypeScript", async () => {
  const stack = await createStack({ config: "" });
  // The folder needs the package, or Node would fail on the config itself and hand all of it over.
  mkdirSync(join(stack.directory, "node_modules"), { recursive: true });
  symlinkSync(fileURLToPath(new URL("../..", import.meta.url)), join(stack.directory, "node_modules/hookwell"));
  stack.writeConfig(
    `${KYC} export default defineConfig({ sources: [kyc], handlers: () => import("./h.ts") });`,
    "c.mjs",
  );
  stack.writeConfig(
    `${KYC} const name: string = "typed"; export default [kyc.onEvery("*", { name, run() {} })];`,
    "h.ts",
  );
  expect((await stack.worker(["--config", "c.mjs"])).output).toContain('"handlers":["typed"]');
});

test("an alias that nothing defines is refused with a way that works, and package.json's imports apply", async () => {
  const stack = await createStack({ config: `import secret from "@/secret"; ${withSecrets("secret")}` });
  write(stack, "secret.ts", 'export default "aliased";');
  expect(await stack.run(["worker"])).toMatchObject({ code: 1, stderr: expect.stringContaining("hookwell/server") });

  write(stack, "package.json", '{ "imports": { "#app/*": "./*.ts" } }');
  stack.writeConfig(`import secret from "#app/secret"; ${withSecrets("secret")}`);
  // A reused process may remember that this folder had no package.json.
  expect(await statusWith(await stack.ingest([], { fresh: true }), "aliased")).toBe(200);
});

test("a .env or secret file that would be misread is named with the cause", async () => {
  const stack = await createStack({ config: withSecrets('[env("KEY"), secretFile("secret", { optional: true })]') });
  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
  const cases = [
    [utf16("KEY=one"), "two", {}, /^\.env is not UTF-8/],
    ["KEY=one", utf16("two"), {}, /^\S+secret is not UTF-8/],
    ["KEY=one", "two", { KEY: "" }, /An empty value in the environment hides the one in \.env/],
    ['A="a#b"\nB=b # note\nCUT=c#d\n', "two", {}, /^In \.env, the value of CUT ends at its #[^\n]*\nSource/],
  ];
  for (const [dotEnv, secret, env, sentence] of cases) {
    write(stack, ".env", dotEnv);
    write(stack, "secret", secret);
    const ended = await stack.run(["ingest", "--host", "127.0.0.1", "--port", "0"], env);
    expect(ended).toMatchObject({ code: 1, stderr: expect.stringMatching(sentence) });
  }
});

test("the test kit says that it does not read .env", async () => {
  const stack = await createStack({ config: "" });
  write(stack, ".env", "KEY=one");
  const lib = new URL("../../dist/lib/", import.meta.url);
  const script = `import { env } from "${lib}index.js";
    import { toden } from "${lib}providers.js";
    import { signDelivery } from "${lib}testing.js";
    signDelivery(toden("kyc", { secrets: env("KEY") }));`;
  const running = promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], {
    cwd: stack.directory,
  });
  await expect(running).rejects.toThrow("It is in .env, which only the hookwell command reads");
});

test("--version answers, even beside a folder named .env", async () => {
  const stack = await createStack({ config: "" });
  mkdirSync(join(stack.directory, ".env"));
  const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url)));
  expect(await stack.run(["--version"], { fresh: true })).toMatchObject({ code: 0, stdout: `${version}\n` });
});

test("a blank HOST or PORT counts as unset, and a blank --host is refused", async () => {
  const stack = await createStack({ config: withSecrets('"s"') });
  const env = { HOST: "", PORT: "", HOOKWELL_ADMIN_TOKEN: "0123456789abcdef".repeat(2) };
  const admin = stack.spawn(["admin", "--port", "0"], env);
  await expect.poll(() => admin.output).toContain("admin is listening");
  // Only a server on every interface would hold the port of this other loopback address too.
  const server = createServer().listen(Number(/127\.0\.0\.1:(\d+)/.exec(admin.output)[1]), "127.0.0.2");
  const code = await once(server, "listening").then(
    () => server.close() && "free",
    (error) => error.code,
  );
  expect(code).not.toBe("EADDRINUSE");
  expect(await stack.run(["admin", "--host", ""], env)).toMatchObject({ code: 2 });
});
