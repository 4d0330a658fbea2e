import type { SourceOverview } from "../../operations/schemas/overview.ts";
import { Ago, Badge, number } from "./format.tsx";
import { link } from "./links.ts";
import { Offer } from "./role.tsx";

function LastPass({ of }: { of: NonNullable<SourceOverview["catchUp"]> }) {
  if (of.everyMs === null) return <>on request only</>;
  if (!of.lastPassAt) return <>no complete pass yet</>;
  return (
    <>
      last pass <Ago of={of.lastPassAt} />, {number(of.lastRecovered)} of {number(of.lastListed)} recovered
    </>
  );
}

/** The line about catch-up at the foot of a source's card. */
export const CatchUpLine = ({ source: { name, catchUp } }: { source: SourceOverview }) =>
  catchUp ? (
    <ul class="secrets" aria-label="Catch-up">
      <li>
        <span>
          Catch-up {catchUp.failures > 0 && <Badge of="failing" />}{" "}
          <Offer href={link("catch-up", { source: name })}>Run now…</Offer>
        </span>
        <span>
          <LastPass of={catchUp} />
        </span>
      </li>
    </ul>
  ) : null;
