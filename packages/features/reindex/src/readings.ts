// Keeps this worker's readings in step with what has been deployed. A worker that starts is the newest deploy, so a
// rollback needs nothing special. It reindexes a source if that is needed, and the others leave the source to it.
import { readingOf, type Source } from "@hookwell/core";
import * as db from "@hookwell/db";
import type { Log } from "@hookwell/service";
import { readsDifferently } from "./samples.ts";
import { continueReindex } from "./worker-reindex.ts";

/** Longer than the time between two renewals of a lease, so that an outage of Postgres is not taken for a rollback. */
const TAKE_OVER_MS = 5000;

export interface ReadingParts {
  sql: db.Database;
  keyring: db.Keyring;
  log: Log;
  /** Records `deploys` in the worker's lease. */
  announce(): Promise<unknown>;
  onError(error: unknown): void;
}

export class Readings {
  /** By source, the deploy that this worker belongs to. */
  readonly deploys = new Map<string, number>();
  /** Called when the worker may begin to dispatch a source, or must stop. */
  onChange = (): void => {};

  readonly #sources: readonly Source[];
  readonly #parts: ReadingParts;
  readonly #dispatchable = new Set<string>();
  /** By source, the later deploy whose events this worker was found to read differently. */
  readonly #disagreesWith = new Map<string, number>();
  readonly #abandonedSince = new Map<string, number>();

  constructor(sources: readonly Source[], parts: ReadingParts) {
    this.#sources = sources;
    this.#parts = parts;
  }

  /** The deploy under which this worker may dispatch the source, as far as it knows. Postgres has the last word. */
  deployOf(source: string): number | undefined {
    return this.#dispatchable.has(source) ? this.deploys.get(source) : undefined;
  }

  /** A condition: `follow` has something to do, or something new to learn. */
  get needsFollowing(): db.Fragment<boolean> {
    const sourceIsCurrent = ({ name }: Source) => {
      const deploy = this.deployOf(name);
      return deploy === undefined ? db.fragment`false` : db.mayDispatch(name, deploy);
    };
    return db.fragment`not ${db.allOf(...this.#sources.map(sourceIsCurrent))}`;
  }

  /** Makes this worker's readings the newest. */
  async deploy(sources = this.#sources): Promise<void> {
    const { sql, keyring, announce } = this.#parts;
    await db.recordSources(sql, sources);
    const different = new Set<Source>();
    for (const [source, row] of await this.#read(sources)) {
      const looksCurrent = row?.indexedReading === readingOf(source);
      if (looksCurrent && (await readsDifferently(sql, keyring, source, row.toleratedUntilId))) different.add(source);
    }
    for (const source of sources)
      this.deploys.set(source.name, await db.deployReading(sql, source, different.has(source)));
    await announce();
    for (const [source, row] of await this.#read(sources)) this.#note(source, row);
  }

  /** Looks at each source once, and does a batch of its reindex. Returns whether to continue at once. */
  async follow(): Promise<boolean> {
    let hasMore = false;
    for (const [source, row] of await this.#read(this.#sources)) {
      this.#note(source, row);
      const acting = row && this.#isOwn(source, row) ? this.#reindex(source, row) : this.#joinOrTakeOver(source, row);
      if (await acting.catch(this.#parts.onError)) hasMore = true;
    }
    return hasMore;
  }

  async #read(sources: readonly Source[]) {
    const names = sources.map(({ name }) => name);
    const rows = await db.readReadings(this.#parts.sql, names);
    return new Map(sources.map((source) => [source, rows.find((row) => row.source === source.name)]));
  }

  #isOwn(source: Source, { deploy, reading }: db.DeployedReading): boolean {
    return deploy === this.deploys.get(source.name) && reading === readingOf(source);
  }

  #note(source: Source, row: db.DeployedReading | undefined): void {
    const { name } = source;
    if (row?.isHeld) this.#abandonedSince.delete(name);
    const mayDispatch = row !== undefined && this.#isOwn(source, row) && row.indexedReading === row.reading;
    if (mayDispatch === this.#dispatchable.has(name)) return;
    if (mayDispatch) this.#dispatchable.add(name);
    else {
      this.#dispatchable.delete(name);
      this.#parts.log.info({ source: name }, "dispatch waits for a newer reading of the source");
    }
    this.onChange();
  }

  async #reindex(source: Source, row: db.DeployedReading): Promise<boolean> {
    if (row.indexedReading === row.reading || row.isStopped) return false;
    const { sql, keyring, log } = this.#parts;
    const step = await continueReindex(sql, keyring, source, row.deploy);
    if (step.state === "done") log.info({ source: source.name, ...step.counts }, "reindexed");
    if (step.state === "stopped") {
      const remedy = "Run `hookwell doctor`.";
      log.error(
        { source: source.name, eventId: step.eventId, remedy },
        "the reindex stopped at an event that this config cannot read",
      );
    }
    return step.state === "more" || step.state === "done";
  }

  /** Joins a later deploy that reads as this worker does, or takes the source back once no worker has that deploy. */
  async #joinOrTakeOver(source: Source, row: db.DeployedReading | undefined): Promise<boolean> {
    const { name } = source;
    const { sql, keyring, announce } = this.#parts;
    const looksAlike = row?.reading === readingOf(source) && row.indexedReading === row.reading;
    if (looksAlike && this.#disagreesWith.get(name) !== row.deploy) {
      if (!(await readsDifferently(sql, keyring, source, row.toleratedUntilId))) {
        this.deploys.set(name, row.deploy);
        await announce();
        return true;
      }
      this.#disagreesWith.set(name, row.deploy);
    }
    if (row?.isHeld) return false;
    const since = this.#abandonedSince.get(name) ?? performance.now();
    this.#abandonedSince.set(name, since);
    if (performance.now() - since < TAKE_OVER_MS) return false;
    await this.deploy([source]);
    return true;
  }
}
