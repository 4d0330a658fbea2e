import { type CatchUpStatus, checkCatchUp, readCatchUps } from "@hookwell/catch-up";
import type { Finding } from "@hookwell/core";
import * as db from "@hookwell/db";
import { checkSilence, SHORTEST_QUIET_SECONDS } from "./deliveries.ts";
import { checkIngest } from "./ingest.ts";
import { readSourceSilences, type SourceSilence } from "./read-sources.ts";
import { checkRejections, type RefusedDeliveries, readRefusedDeliveries } from "./rejections.ts";
import { checkSource } from "./sources.ts";
import { checkWork, type WorkFacts, type WorkOptions } from "./work.ts";

export interface PipelineOptions extends WorkOptions {
  /** The names of the sources in the config. */
  sources: readonly string[];
  /** By source, how long it may go without an authentic delivery. */
  silentMs?: Readonly<Record<string, number>>;
}

export interface PipelineFacts extends WorkFacts {
  ingest: db.IngestStatus;
  silences: SourceSilence[];
  refused: RefusedDeliveries[];
  catchUps: CatchUpStatus[];
}

/** Reading is separate from `judgePipeline`, so that a page can show the figures that its findings came from. */
export async function readPipeline(sql: db.Database, sources: readonly string[]): Promise<PipelineFacts> {
  const [ingest, workers, recorded, undispatched, handlers, silences, refused, catchUps] = await Promise.all([
    db.readIngestStatus(sql),
    db.countLiveWorkers(sql),
    db.listRecordedSources(sql),
    db.readSourceBacklogs(sql),
    db.readHandlerBacklogs(sql),
    readSourceSilences(sql, sources, SHORTEST_QUIET_SECONDS),
    readRefusedDeliveries(sql),
    readCatchUps(sql, sources),
  ]);
  return { ingest, workers, recorded, undispatched, handlers, silences, refused, catchUps };
}

export function judgePipeline(facts: PipelineFacts, options: PipelineOptions): Finding[] {
  const limits = new Map(Object.entries(options.silentMs ?? {}));
  return [
    ...checkIngest(facts.ingest, options.sources),
    ...checkWork(facts, options),
    ...facts.recorded.flatMap((source) => checkSource(source, options.sources)),
    ...facts.catchUps.flatMap(checkCatchUp),
    ...facts.refused.flatMap(checkRejections),
    ...facts.silences.flatMap((silence) => checkSilence(silence, limits.get(silence.source))),
  ];
}

/**
 * Checks every step from a delivery to its finished run. It needs only Postgres, so any process can call it.
 *
 * @example
 * const findings = await checkPipeline({ sql, sources: ["kyc"], silentMs: { kyc: 7_200_000 } });
 */
export async function checkPipeline({ sql, ...options }: PipelineOptions & { sql: db.Database }): Promise<Finding[]> {
  return judgePipeline(await readPipeline(sql, options.sources), options);
}
