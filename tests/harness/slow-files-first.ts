import { BaseSequencer, type TestSpecification } from "vitest/node";

/** Files that take much longer than their size suggests. In a new checkout, Vitest orders the files by size alone. */
const SLOW = [
  "database/full-pool",
  "database/in-mysql",
  "database/in-own-database",
  "database/in-second-postgres",
  "erasure/every-preset",
  "faults/worker",
  "frameworks/examples",
  "intake/slow-sockets",
  "local/init-and-dev",
  "postgres/faults",
  "postgres/healing",
  "postgres/queue",
  "redis/faults",
  "scheduling/backlogs",
  "scheduling/crash-isolation",
  "scheduling/queue-view",
  "serverless/drain",
  "upgrade/every-feature",
  "upgrade/released-programs",
  "upgrade/rolling-upgrade",
];

const isSlow = ({ moduleId }: TestSpecification) => SLOW.some((name) => moduleId.endsWith(`/tests/${name}.test.ts`));

/** Starts the slow files first, so that the run does not end by waiting for one of them. */
export class SlowFilesFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    // A worker is replaced whenever its next file is of another project, so each project's files stay together.
    const rank = (file: TestSpecification) => (isSlow(file) ? 0 : file.project.name === "system" ? 1 : 2);
    return (await super.sort(files)).sort((one, other) => rank(one) - rank(other));
  }
}
