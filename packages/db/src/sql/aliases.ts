// The aliases that statements share, so that a condition written for `r` fits any statement that selects from `r`.

import { sources } from "../schema/definitions.ts";
import { dispatches, entities, events, inbox } from "../schema/events.ts";
import { processes } from "../schema/processes.ts";
import { handlers, runs } from "../schema/runs.ts";
import { stays, tasks } from "../schema/tasks.ts";
import { aliasOf } from "./fragment.ts";

export const e = aliasOf(events, "e");
export const d = aliasOf(dispatches, "d");
export const i = aliasOf(inbox, "i");
export const n = aliasOf(entities, "n");
export const r = aliasOf(runs, "r");
export const h = aliasOf(handlers, "h");
export const s = aliasOf(sources, "s");
export const p = aliasOf(processes, "p");
export const t = aliasOf(tasks, "t");
export const stay = aliasOf(stays, "stay");
