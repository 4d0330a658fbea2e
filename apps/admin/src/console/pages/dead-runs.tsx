import { counted } from "@hookwell/core";
import type { AdminContext } from "../../env.ts";
import { ErrorGroupTable } from "../parts/error-groups.tsx";
import { Heading, Nothing } from "../parts/layout.tsx";
import { link } from "../parts/links.ts";
import { FilterNotices, readQuery } from "../parts/lists.tsx";
import { page } from "../parts/page.tsx";
import { Text } from "../parts/text.tsx";

export async function deadRunsPage(c: AdminContext) {
  const { query, ignored } = readQuery(c.req.query(), { handler: true });
  const { handler } = query;
  const { groups, omitted, hints } = await c.var.operations.listDeadGroups({ handler });
  const total = groups.reduce((sum, { count }) => sum + count, omitted);
  const allEvents = link("events", { deadIn: handler ?? "*" });
  return page(
    c,
    { title: "Dead runs", section: "handlers" },
    <>
      <Heading
        above={<a href="handlers">Handlers</a>}
        title={
          <>
            Dead runs
            {handler && (
              <>
                {" "}
                of <Text of={handler} />
              </>
            )}
          </>
        }
        below={
          <>
            <span id="total">{counted(total, "dead run")}</span>, by error. Fix the cause, then replay them.
          </>
        }
      >
        <a class="button" href={allEvents}>
          List their events
        </a>
      </Heading>
      <FilterNotices ignored={ignored} hints={hints} />
      <div class="panel">
        {groups.length > 0 ? <ErrorGroupTable groups={groups} areDead /> : <Nothing>There are none.</Nothing>}
        {omitted > 0 && (
          <p class="more">
            This table leaves out {counted(omitted, "older or rarer dead run")}.{" "}
            <a href={allEvents}>List every event</a>
          </p>
        )}
      </div>
    </>,
  );
}
