import type { DeadGroup } from "../../operations/schemas/overview.ts";
import { Ago, number } from "./format.tsx";
import { Table } from "./layout.tsx";
import { link } from "./links.ts";
import { ForOperators } from "./role.tsx";
import { Text } from "./text.tsx";

export const DeadGroupTable = ({ groups }: { groups: DeadGroup[] }) => (
  <Table
    rows={groups}
    columns={[
      [
        "Error",
        ({ error, eventId }) => (
          <a href={`events/${eventId}`}>
            <Text of={error ?? "(no error is kept)"} mono />
          </a>
        ),
        "wide",
      ],
      ["Handler", ({ handler }) => handler],
      [
        "Runs",
        ({ id, handler, count, exact }) => (
          <a href={link("events", { deadIn: handler, errorGroup: id })}>{number(count) + (exact ? "" : "+")}</a>
        ),
        "number",
      ],
      ["Latest", ({ lastAt }) => <Ago of={lastAt} />, "number"],
      [
        "Actions",
        ({ handler }) => (
          <ForOperators>
            <a
              class="button"
              href={link("handlers/replay", { handler, state: "dead" })}
              aria-label={`Replay all dead runs of ${handler}`}
            >
              Replay handler…
            </a>
          </ForOperators>
        ),
        "end",
      ],
    ]}
  />
);
