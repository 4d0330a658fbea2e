import type { EventDetail } from "../../operations/schemas/events.ts";
import { Sentence, Text } from "./text.tsx";

/** The reason for an event's ordering. */
export const Why = ({ of: { why, unusableTime } }: { of: Pick<EventDetail, "why" | "unusableTime"> }) => (
  <>
    <Sentence of={why ?? ""} />
    {unusableTime !== null && (
      <>
        {" "}
        The value is <Text of={unusableTime} mono />
      </>
    )}
  </>
);
