// The test in docs/testing.md is itself a test file, so importing it adds its tests to this one.
import { afterAll } from "vitest";
import { writeExamples } from "../harness/doc-examples.ts";

await writeExamples("docs/testing.md", {}, afterAll)("checks.test.ts");
