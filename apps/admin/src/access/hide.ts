// What a viewer gets in place of content that may be personal data. An error message counts, because it can quote a payload.
import type { EntityDetail, EventDetail } from "../operations/schemas/events.ts";
import type { FailedRuns } from "../operations/schemas/overview.ts";
import type { Explanation } from "../operations/schemas/rejections.ts";

const HIDDEN_ERROR = "Only operators can see the error message.";

const hideError = <Row extends { error: string | null }>(row: Row): Row =>
  row.error === null ? row : { ...row, error: HIDDEN_ERROR };

export const hideErrors = <Group extends { error: string | null }>(groups: readonly Group[]) => groups.map(hideError);

export const hideErrorGroups = <Result extends FailedRuns>(result: Result): Result => ({
  ...result,
  deadGroups: hideErrors(result.deadGroups),
  retryingGroups: hideErrors(result.retryingGroups),
});

export const hideEventContent = (event: EventDetail): EventDetail => ({
  ...event,
  hidden: true,
  headers: [],
  body: null,
  unusableTime: null,
  runs: event.runs.map((run) => ({
    ...hideError(run),
    failures: run.failures.map(hideError),
    task: run.task && { ...run.task, data: null },
  })),
});

export const hideUnusableTimes = (entity: EntityDetail): EntityDetail => ({
  ...entity,
  timeline: entity.timeline.map((entry) => ({ ...entry, unusableTime: null })),
});

export const hideRejectionContent = (rejection: Explanation): Explanation => ({
  ...rejection,
  hidden: true,
  headers: [],
});
