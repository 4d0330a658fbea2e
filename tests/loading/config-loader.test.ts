import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { tsc } from "../../scripts/typescript.mjs";
import { startMockServer } from "../harness/mock-server.ts";
import { spawnHookwell } from "../harness/process.ts";
import { scratchFolder } from "../harness/scratch.ts";

// Each project's config prints what `./result` exports. `hookwell send` loads it, because that needs no database.
const CONFIG = `
import { defineConfig } from "hookwell";
import { toden } from "hookwell/providers";
import result from "./result.js";
console.log(JSON.stringify(await result));
export default defineConfig({ sources: [toden("kyc", { secrets: "secret" })] });`;

function createProject(files) {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  symlinkSync(fileURLToPath(new URL("../node_modules", import.meta.url)), join(folder, "node_modules"));
  for (const [name, content] of Object.entries({ "hookwell.config.ts": CONFIG, ...files })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return folder;
}

async function load(folder, options) {
  const { url } = await startMockServer(() => ({ status: 200 }));
  const send = spawnHookwell(["send", "kyc", "--url", url], { cwd: folder, ...options });
  const code = await send.exited;
  const stderr = send.stderr.replace(`Receiver: ${new URL(url).origin}\n`, "");
  return { code, stderr, result: code === 0 ? JSON.parse(send.stdout.split("\n")[0]) : undefined };
}

/** Builds the project with `tsc`, runs that, and expects the loader to give the same result. Returns the result. */
async function expectSameAsTsc(compilerOptions, files, options) {
  const common = { module: "nodenext", target: "es2022", strict: true, skipLibCheck: true, noCheck: true };
  const tsconfig = { compilerOptions: { ...common, outDir: "built", ...compilerOptions }, files: ["result.ts"] };
  const folder = createProject({ "package.json": {}, "tsconfig.json": tsconfig, ...files });
  expect(tsc([], folder)).toEqual({ passed: true, output: "" });
  const print = "Promise.resolve(require('./built/result.js').default).then((r) => console.log(JSON.stringify(r)))";
  const result = JSON.parse(execFileSync(process.execPath, ["-e", print], { cwd: folder, encoding: "utf8" }));
  rmSync(join(folder, "built"), { recursive: true });
  expect(await load(folder, options)).toEqual({ code: 0, stderr: "", result });
  return result;
}

test("paths apply to every form of import, and each package of a monorepo has its own", async () => {
  const paths = { "@/*": ["./missing/*", "./src/*"], "@shared": ["./shared/index.ts"], hookwell: ["./src/a.ts"] };
  const folder = createProject({
    "tsconfig.json": '\uFEFF{\r\n  // A comment\r\n  "extends": "./base.json",\r\n}\r\n',
    "base.json": { compilerOptions: { baseUrl: ".", paths } },
    "result.ts": `
      import { a } from "@/a";
      import b = require("@/b.js");
      import { c, d } from "src/folder";
      import shared from "@shared";
      import data from "@/data.json";
      export default import("@/e").then(({ e }) => [a, b, c, d, e, require("@/a").a, shared, data.f]);`,
    "src/a.ts": 'export const a = "a";',
    "src/b.ts": 'export = "b";',
    "src/folder/index.ts": 'export * from "@/c"; export { a as d } from "@/a";',
    "src/c.ts": 'export const c = "c";',
    "src/e.ts": 'export const e = "e";',
    "src/data.json": { f: "f" },
    "shared/tsconfig.json": { compilerOptions: { paths: { "@/*": ["./lib/*"] } } },
    "shared/index.ts": 'export { a as default } from "@/a";',
    "shared/lib/a.ts": 'export const a = "the shared a";',
  });
  const result = ["a", "b", "c", "a", "e", "a", "the shared a", "f"];
  expect(await load(folder)).toEqual({ code: 0, stderr: "", result });
});

test.for([
  [{ jsx: "react-jsx", jsxImportSource: "hono/jsx" }, ""],
  [{ jsx: "react", jsxFactory: "jsx", jsxFragmentFactory: "Fragment" }, 'import { Fragment, jsx } from "hono/jsx";'],
])("JSX with %o", async ([options, imports]) => {
  const result = await expectSameAsTsc(options, {
    "result.ts": 'import { mail } from "./mail"; import { page } from "./page"; export default [<string>mail, page];',
    "mail.tsx": `${imports} export const mail = String(<><b title="x">Hello</b></>);`,
    "page.tsx": `${imports} namespace N { export let n = 1; } export const page = String(<><i>{N.n}</i></>);`,
  });
  expect(result).toEqual(['<b title="x">Hello</b>', "<i>1</i>"]);
});

test.for(["es2022", "es2021"])("TypeORM entities that import each other, with target %s", async (target) => {
  const result = await expectSameAsTsc(
    { target, experimentalDecorators: true, emitDecoratorMetadata: true },
    {
      "customer.ts": `
        import { Column, Entity, OneToMany } from "typeorm";
        import { Check } from "./check";
        @Entity() export class Customer {
          @Column() name!: string;
          @Column() joinedAt!: Date;
          @OneToMany(() => Check, (check) => check.customer) checks!: Check[];
        }`,
      "check.ts": `
        import { Entity, ManyToOne } from "typeorm";
        import { Customer } from "./customer";
        const Inject = (_: object, __: unknown, index: number) => { seen.push(index); };
        export const seen: number[] = [];
        @Entity() export class Check {
          @ManyToOne(() => Customer) customer!: Customer;
          constructor(@Inject readonly level: number) {}
        }`,
      "result.ts": `
        import { getMetadataArgsStorage } from "typeorm";
        import { Customer } from "./customer";
        import { seen } from "./check";
        const { columns, relations } = getMetadataArgsStorage();
        export default {
          columns: columns.map((column) => column.options.type.name),
          relations: relations.map((relation) => relation.type().name),
          fields: Object.keys(new Customer()).length,
          seen,
        };`,
    },
    // TypeORM keeps its entities in a global.
    { fresh: true },
  );
  const fields = target === "es2022" ? 3 : 0;
  expect(result).toEqual({ columns: ["String", "Date"], relations: ["Customer", "Check"], fields, seen: [0] });
});

test("standard decorators, and other syntax that needs more than removing types", async () => {
  const result = await expectSameAsTsc(
    {},
    {
      "result.ts": `
        import { Account } from "./account";
        import { closed } from "./resource";
        import { connect, db } from "./db";
        const before = db;
        connect();
        export default [new Account().balance(), new Account().limit, closed, before, db];`,
      "account.ts": `
        const doubled = (method: () => number, _: ClassMethodDecoratorContext) => () => method() * 2;
        const raised = () => ({ init: (value: number) => value + 1 });
        export class Account { @doubled balance() { return 21; } @raised accessor limit = 1; }`,
      "resource.ts": `
        export const closed: string[] = [];
        { using file = { [Symbol.dispose]: () => closed.push("file") }; }`,
      "db.ts": 'export let db = "closed"; export function connect() { db = "open"; }',
    },
  );
  expect(result).toEqual([42, 2, ["file"], "closed", "open"]);
});

test("a CommonJS bundle whose text looks like an ES module, as Prisma's runtime does, runs as in Node", async () => {
  const bundle = buildSync({
    stdin: {
      contents: `import path from "node:path";
        export const separator = () => path.sep;
        export const help = "Write:; import { PrismaClient } from './client'";`,
    },
    bundle: true,
    platform: "node",
    write: false,
  });
  const folder = createProject({
    "runtime.js": bundle.outputFiles[0].text,
    "uses-typescript.js": 'module.exports = { typed: require("./typed").typed };',
    "typed.ts": "export const typed: number = 1;",
    "result.ts": `import { separator } from "./runtime.js";
      import { typed } from "./uses-typescript.js";
      export default [separator(), typed];`,
  });
  expect(await load(folder)).toEqual({ code: 0, stderr: "", result: ["/", 1] });
});

test("a stack trace has the line of the user's file, and TypeScript's compiler loads only when needed", async () => {
  const here = "/:(\\d+):\\d+\\)?$/m.exec(new Error().stack)[1]";
  const compilerLoaded = 'Object.keys(require.cache).some((file) => file.includes("ts-morph"))';
  const folder = createProject({
    "tsconfig.json": {},
    "result.ts": `/** @example x */\nclass Plain {}\nconst before = ${compilerLoaded};
      export default import("./later.ts").then(({ line }) => [${here}, line, before, ${compilerLoaded}]);`,
    "later.ts": `interface A {\n}\n\nconst same = () => {};\nclass B {\n@same\nline() {\nreturn ${here};\n}\n}
      export const line = new B().line();`,
  });
  expect(await load(folder, { fresh: true })).toEqual({ code: 0, stderr: "", result: ["4", "8", false, true] });
});

test("with a tsconfig.json that cannot be read, legacy decorators still load, with a warning", async () => {
  const folder = createProject({
    "tsconfig.json": { extends: "@example/not-installed/tsconfig.json" },
    "result.ts": `const names = [];
      class A { @((_, name) => { names.push(name); }) pay() {} }
      export default names;`,
  });
  const { stderr, result } = await load(folder);
  expect(result).toEqual(["pay"]);
  expect(stderr).toMatch(/tsconfig.json is ignored.*not-installed.*compiled as experimentalDecorators/s);
});

test.for([
  ['import "./style.css";', /\.css/],
  ['import "@/nowhere";', /Cannot find module '@\/nowhere'/],
  ["class A {\n@same pay( }", /result\.ts:2:12/],
])("what cannot load is named, with a pointer to hookwell/server: %s", async ([source, cause]) => {
  const { code, stderr } = await load(createProject({ "tsconfig.json": {}, "result.ts": source, "style.css": "a {}" }));
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(cause) });
  expect(stderr).toContain("hookwell/server");
});
