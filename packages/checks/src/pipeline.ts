import { type CatchUpStatus, checkCatchUp, readCatchUps } from "@hookwell/catch-up";
import type { Finding } from "@hookwell/core";
import * as db from "@hookwell/db";
import { readHandlerFacts } from "./handlers.ts";
import { checkIngest } from "./ingest.ts";
import type { CheckOptions } from "./options.ts";
import { checkRejections, type RefusedDeliveries, readRefusedDeliveries } from "./rejections.ts";
import { checkSilence, readSourceSilences, type SourceSilence } from "./silence.ts";
import { checkSource } from "./sources.ts";
import { checkWork, type WorkFacts } from "./work.ts";

export interface PipelineFacts extends WorkFacts {
  ingest: db.IngestStatus;
  silences: SourceSilence[];
  refused: RefusedDeliveries[];
  catchUps: CatchUpStatus[];
}

/** Reading is separate from `judgePipeline`, so that a page can show the figures that its findings came from. */
export async function readPipeline(sql: db.Database, options: CheckOptions): Promise<PipelineFacts> {
  const { sources, drainGapMs } = options;
  const [ingest, workers, recorded, undispatched, handlers, silences, refused, catchUps] = await Promise.all([
    db.readIngestStatus(sql),
    db.readWorkerStatus(sql, drainGapMs),
    db.listRecordedSources(sql),
    db.readSourceBacklogs(sql),
    readHandlerFacts(sql, options),
    readSourceSilences(sql, sources),
    readRefusedDeliveries(sql),
    readCatchUps(sql, sources),
  ]);
  return { ingest, workers, recorded, undispatched, handlers, silences, refused, catchUps };
}

export function judgePipeline(facts: PipelineFacts, options: CheckOptions): Finding[] {
  const limits = new Map(Object.entries(options.silentMs));
  return [
    ...checkIngest(facts.ingest, options.sources),
    ...checkWork(facts, options),
    ...facts.recorded.flatMap((source) => checkSource(source, options.sources)),
    ...facts.catchUps.flatMap(checkCatchUp),
    ...facts.refused.flatMap(checkRejections),
    ...facts.silences.flatMap((silence) => checkSilence(silence, limits.get(silence.source))),
  ];
}
