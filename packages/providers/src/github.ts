import { defineProvider, hmac, type Payload, parseJson } from "@hookwell/core";
import { isoSeconds, joinType } from "./spelling.ts";

// A webhook can be set to send its JSON in the form field `payload`. Some JSON events have a `payload` of their own.
const fields = (payload: Payload) =>
  typeof payload?.payload === "string" && !payload.sender ? parseJson(Buffer.from(payload.payload)) : payload;

/** Read from the body's shape, since the header that names the event is unsigned. */
function described({ action, issue, pull_request: pull, comment }: Payload) {
  if (pull) {
    const status = pull.merged || pull.merged_at ? "merged" : pull.state;
    return { kind: "pull_request", id: pull.id, status, changedAt: pull.updated_at };
  }
  // A comment on a pull request comes with an `issue` that stands in for it, under another id.
  if (!issue || issue.pull_request) return undefined;
  const status = action === "deleted" && !comment ? "deleted" : issue.state;
  return { kind: "issue", id: issue.id, status, changedAt: issue.updated_at };
}

/** GitHub: repository, organization and app webhooks. */
export const github = defineProvider({
  name: "github",
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-hub-signature-256", prefix: "sha256=" }),
  maxBodyBytes: 25 * 1024 * 1024,
  key: ({ headers }) => headers["x-github-delivery"],
  type: ({ payload, headers }) => joinType(headers["x-github-event"], fields(payload)?.action),
  entityKinds: ["issue", "pull_request"],
  entity: ({ payload }) => described(fields(payload) ?? {}),
  // Within one second, the event that changed the state beats those that only mention it.
  rank({ payload }) {
    const { action } = fields(payload);
    if (["merged", "deleted"].includes(described(fields(payload))?.status)) return 3;
    return action === "opened" ? 0 : action === "closed" || action === "reopened" ? 2 : 1;
  },
  sample: {
    payload({ id, type = "issues.opened", now }) {
      const [event = "", ...action] = type.split(".");
      const item = {
        id: 1,
        number: 1,
        title: `Sample ${id}`,
        state: action[0] === "closed" ? "closed" : "open",
        updated_at: isoSeconds(now),
      };
      return {
        action: action.join(".") || undefined,
        ...(event.startsWith("issue") && { issue: item }),
        ...(event.startsWith("pull_request") && { pull_request: item }),
        repository: { id: 1, full_name: "sample/sample" },
        sender: { id: 1, login: "sample" },
      };
    },
    headers: ({ id, type, payload }) => ({
      "x-github-delivery": id,
      "x-github-event": type?.split(".")[0] ?? (payload.pull_request ? "pull_request" : "issues"),
    }),
  },
});
