import type { AdminContext } from "../../env.ts";
import type { EntityDetail } from "../../operations/schemas/events.ts";
import { Time } from "./format.tsx";
import { Notice } from "./layout.tsx";
import { link } from "./links.ts";
import { Post, redirect } from "./page.tsx";
import { Sentence } from "./text.tsx";

export const RefreshButton = ({ entity: { source, kind, id, tenant, scope, refresh } }: { entity: EntityDetail }) =>
  refresh && (
    <Post
      action="entities/refresh"
      fields={{ source, kind, id, tenant: tenant ?? undefined, scope: scope ?? undefined }}
    >
      <button type="submit" class="quiet" disabled={refresh.requested}>
        {refresh.requested ? "Waiting for a worker…" : "Refresh now"}
      </button>
    </Post>
  );

/** The last and the next call to the vendor's API about an entity. Empty if there are none. */
export const refreshFacts = ({ refresh }: EntityDetail) => ({
  "Vendor asked (UTC)": refresh?.checkedAt && (
    <>
      <Time of={refresh.checkedAt} />
      {refresh.outcome === "failed" ? (
        <Notice of={`The refresh failed. ${refresh.detail}`} tone="bad" />
      ) : (
        <div class="muted">
          <Sentence of={refresh.detail ?? ""} />
        </div>
      )}
    </>
  ),
  "Next refresh (UTC)": refresh?.nextCheckAt && <Time of={refresh.nextCheckAt} />,
});

export async function refreshNow(c: AdminContext) {
  const form = await c.req.parseBody();
  const field = (name: string) => (form[name] ? String(form[name]) : undefined);
  const [source = "", kind = "", id = "", tenant, scope] = ["source", "kind", "id", "tenant", "scope"].map(field);
  const change = await c.var.operations.refreshEntity.start({ source, kind, id, tenant, scope });
  // That page says why the request has to wait.
  if (change.state === "interrupted") return redirect(c, `audit/${change.id}`);
  return redirect(c, link("entities/timeline", { source, kind, id, tenant, scope }));
}
