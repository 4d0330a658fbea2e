import * as db from "@hookwell/db";
import { defineOperation, filterHints, hints, name, safe } from "@hookwell/operations";
import { z } from "zod";
import { hideErrors } from "../access/hide.ts";
import { describeDeadRuns, groupErrors, LIST_LIMITS } from "./error-groups.ts";
import { deadGroups } from "./schemas/overview.ts";

export const listDeadGroups = defineOperation({
  role: "viewer",
  route: "GET /dead-runs",
  summary: "Dead runs by error",
  input: z.strictObject({ handler: name.optional() }),
  output: deadGroups.extend({ hints }),
  hide: (dead) => ({ ...dead, groups: hideErrors(dead.groups) }),
  command: {
    usage: "dead-runs",
    description: "group dead runs by their error",
    flags: { "--handler <name>": "only those of this handler" },
    print: (dead) =>
      dead.groups.length > 0
        ? describeDeadRuns(dead, "hookwell events list --dead-in '*'")
        : ["No run is dead.", ...(dead.hints ?? []).map((hint) => safe`${hint}`)],
  },

  async run(parts, { handler: wanted }) {
    const { sql, keyring } = parts;
    const handlers = (await db.readHandlerBacklogs(sql)).filter(({ handler }) => !wanted || handler === wanted);
    const dead = await groupErrors({ sql, keyring }, handlers, "dead", LIST_LIMITS);
    return { ...dead, hints: await filterHints(parts, { handler: wanted }, dead.groups.length) };
  },
});
