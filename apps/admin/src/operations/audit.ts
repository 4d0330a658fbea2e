import { byId, type Change, change, defineOperation, page, pageTable, paging, toSeconds } from "@hookwell/operations";
import { z } from "zod";

const asFlags = (request: Change["request"]) =>
  Object.entries(request)
    .filter(([name]) => name !== "handler")
    .map(([name, value]) => `${name}=${value}`)
    .join(" ");

export const listChanges = defineOperation({
  role: "viewer",
  route: "GET /changes",
  summary: "The audit list",
  input: z.strictObject(paging),
  output: page(change),
  command: {
    usage: "audit",
    description: "list the changes that operators have made",
    print: (changes) =>
      pageTable(changes, "No change has been made.", {
        ID: ({ id }) => id,
        STARTED: ({ startedAt }) => toSeconds(startedAt),
        STATE: ({ state }) => state,
        CHANGE: ({ summary }) => summary,
        "ASKED WITH": ({ request }) => asFlags(request),
        WHO: ({ actor }) => actor ?? "",
      }),
  },
  run: ({ changes }, query) => changes.list(query),
});

export const getChange = defineOperation({
  role: "viewer",
  route: "GET /changes/{id}",
  summary: "A change and its progress",
  input: byId,
  output: change,
  run: ({ changes }, { id }) => changes.get(id),
});

export const finishChange = defineOperation({
  role: "operator",
  summary: "Continue an interrupted change with what is left of its preview",
  input: byId,
  output: change,
  run: ({ changes, actor }, { id }) => changes.finish(actor, id),
});
