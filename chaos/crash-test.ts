import type { Sql } from "postgres";
import { type Backend, type Rig, sleep } from "../tests/harness/rig/index.ts";
import { startCluster } from "./cluster.ts";
import { finishDeploys } from "./deploys/faults.ts";
import { DeployVendor } from "./deploys/vendor.ts";
import type { Finding, Report } from "./findings.ts";
import { KeyRotation, type RotationCounts } from "./key-rotation.ts";
import { type ListingCounts, ListingVendor } from "./listing-vendor.ts";
import { startPacing } from "./pace.ts";
import type { Resumption } from "./resumption.ts";
import { type FaultCount, playRounds } from "./rounds.ts";
import { type MailCounts, MailService } from "./tasks/mail-service.ts";
import { ReviewVendor } from "./tasks/review-vendor.ts";
import type { StayCounts } from "./tasks/verify-stays.ts";
import { TenantVendor } from "./tenant-vendor.ts";
import { Vendor } from "./vendor.ts";
import { verify } from "./verify.ts";

export interface CrashTestOptions {
  seed: number;
  backend: Backend;
  /** The minimum time to send for. Sending continues until every kind of fault has interrupted real work. */
  seconds: number;
  /** New events a second while the workers keep up. */
  rate: number;
  /** The least number of events that it sends. */
  events?: number;
  /** The minimum number of faults to inject. */
  faults?: number;
  /** Switches encryption on, and replaces the key halfway. */
  encrypt?: boolean;
}

export interface Outcome {
  acknowledged: number;
  replies: Map<string, number>;
  /** By database. */
  effects: Map<string, number>;
  listing: ListingCounts;
  tenantEvents: number;
  deploys: { events: number; reindexes: number };
  mails: MailCounts;
  stays: StayCounts;
  seconds: number;
  faults: FaultCount[];
  afterOverlap: Resumption[];
  rotation: RotationCounts | undefined;
  findings: Finding[];
}

/** Work that has not shrunk for this long is stuck. */
const STALL_MS = 30_000;

async function settle(sql: Sql): Promise<void> {
  let least = Number.POSITIVE_INFINITY;
  for (let movedAt = performance.now(); least > 0 && performance.now() - movedAt < STALL_MS; await sleep(500)) {
    // An event in the inbox outweighs the runs that it may become.
    const [row] = await sql`
      select 10 * (select count(*)::int from hookwell_private.inbox)
        + (select count(*)::int from hookwell_private.runs where state in ('scheduled', 'pending', 'running') or claim is not null)
        + (select count(*)::int from hookwell_private.sources where indexed_reading is distinct from reading) as work`;
    if (row?.work < least) [least, movedAt] = [row?.work, performance.now()];
  }
}

/** Sends events while faults are injected, lets the pipeline recover by itself, and then checks what it stored. */
export async function runCrashTest(rig: Rig, options: CrashTestOptions): Promise<Outcome> {
  const { seed, backend, seconds, rate, events = 0, faults = 0 } = options;
  const startedAt = performance.now();
  const findings: Finding[] = [];
  const report: Report = (kind, detail) => void findings.push({ kind, detail });
  const keys = options.encrypt ? new KeyRotation(rig.directory) : undefined;
  const lister = await ListingVendor.start(rig, seed);
  const mailService = await MailService.start(rig, seed);
  const urls = { CHAOS_LIST_URL: lister.url, CHAOS_MAIL_URL: mailService.url };
  const cluster = await startCluster(rig, backend, report, { ...keys?.env, ...urls });
  const { database, ingests, workers } = cluster;
  const vendor = new Vendor(ingests, report);
  const faultsOver = new AbortController();
  rig.onClose(() => {
    faultsOver.abort();
    vendor.close();
  });

  const changing = new DeployVendor(rig, report);
  await changing.fillArchive(database.sql);

  const sendsFrom = performance.now();
  let struck = 0;
  const hasReached = (share: number) =>
    performance.now() - sendsFrom >= share * seconds * 1000 &&
    vendor.acknowledged.size >= share * events &&
    struck >= share * faults;
  const rotating = keys?.rotateWhen(() => struck > 0 && hasReached(0.5), database.sql, faultsOver.signal);
  const sending = vendor.send(seed, startPacing(database, rate, faultsOver.signal), faultsOver.signal);
  const listing = lister.send(ingests, faultsOver.signal);
  const tenants = new TenantVendor(rig, report);
  tenants.start(seed, ingests, faultsOver.signal);
  changing.start(seed, ingests, faultsOver.signal);
  const reviews = new ReviewVendor(rig, report);
  reviews.start(seed, ingests, faultsOver.signal);
  const played = await playRounds(cluster, {
    seed,
    mayRestore: !keys,
    isEnough(count) {
      struck = count;
      return hasReached(1) && (keys?.isDone ?? true);
    },
    isAhead: (count) => faults > 0 && vendor.acknowledged.size < events * Math.min(count / faults, 1),
    // A run that has failed stops early, while its logs still end near the cause.
    isOver: () => rig.closed || findings.length > 0,
  });
  if (findings.length === 0) {
    for (const { name, midWork } of played.faults)
      if (midWork === 0) report("untested", `${name} never landed mid-work`);
  }
  faultsOver.abort();
  await Promise.all([rotating, database.reachable()]);
  const rotation = await keys?.verify(database.sql, report);
  await sending;
  await Promise.all([listing, tenants.finished(), changing.finished(), reviews.finished()]);
  await finishDeploys(cluster);
  await lister.healed(database.sql);
  await settle(database.sql);
  await Promise.all([...ingests, ...workers].map((member) => member.stop("SIGTERM")));

  const effects = await verify(cluster, vendor.acknowledged, keys);
  return {
    ...played,
    acknowledged: vendor.acknowledged.size,
    replies: vendor.replies,
    effects,
    listing: await lister.verify(database.sql, report),
    tenantEvents: await tenants.verify(database.sql),
    deploys: await changing.verify(database.sql),
    mails: await mailService.verify(cluster),
    stays: await reviews.verify(cluster),
    seconds: Math.round((performance.now() - startedAt) / 1000),
    rotation,
    findings,
  };
}
