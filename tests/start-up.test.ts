import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runsOf } from "./support/gates.ts";
import { KYC, kyc, plainEvent } from "./support/kyc.ts";
import { createStack } from "./support/stack.ts";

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
