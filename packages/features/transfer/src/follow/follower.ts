import { isSetupError } from "@hookwell/core";
import { asOperationError } from "@hookwell/operations";
import { pause, traceError } from "@hookwell/service";
import { askAdmin, Outage, Refusal } from "./ask-admin.ts";
import { type CopiedPage, type CopyParts, copyPage } from "./copy-page.ts";
import { nameDatabase } from "./name-database.ts";
import { type Place, readPlace, writePlace } from "./place.ts";
import type { ReceivedPage } from "./schemas.ts";
import type { FollowTarget } from "./target.ts";

const POLL_MS = 1000;
const MAX_PAUSE_MS = 5000;

export interface FollowObserver {
  /** Whether the local handlers are registered. Until they are, a copy would get no runs. */
  isReady(): Promise<boolean>;
  onCopied(page: CopiedPage): void;
  /** The text may quote the other server. What stays true is said once. */
  onNews(kind: "following" | "waiting" | "warn" | "error", text: string): void;
}

type FollowerParts = CopyParts & { stopping: AbortSignal };

function describeFailure(error: unknown): string {
  if (error instanceof Outage || isSetupError(error)) return (error as Error).message;
  const { code } = traceError(error);
  return `Events cannot be stored here. ${asOperationError(error)?.message ?? `The cause is ${code ?? Object(error).name}.`}`;
}

/** Copies another Hookwell's events into the local database, a page at a time. */
export class Follower {
  readonly #parts: FollowerParts;
  readonly #target: FollowTarget;
  readonly #token: string;
  readonly #unreadable = new Set<string>();
  #place: Place | undefined;
  #hints: string[] = [];
  /** A page that is asked for and not yet stored. It is kept, because the other side records each page that it sends. */
  #asked: Promise<ReceivedPage> | undefined;

  constructor(parts: FollowerParts, target: FollowTarget, token: string) {
    this.#parts = parts;
    this.#target = target;
    this.#token = token;
  }

  /** Throws a SetupError if following cannot work. An outage is no such reason. It stores nothing. */
  async check(): Promise<void> {
    await this.#nextPage().catch((error) => {
      if (error instanceof Refusal) throw error;
    });
  }

  /** Copies the next page. Returns whether there is more. */
  async copyNext({ onCopied, onNews }: Omit<FollowObserver, "isReady">): Promise<boolean> {
    const { items, cursor, more, hints } = await this.#nextPage();
    for (const hint of hints) if (!this.#hints.includes(hint)) onNews("warn", `${this.#target.url}: ${hint}`);
    this.#hints = hints;
    const onUnreadable = (id: string, problem: string) => {
      if (this.#unreadable.has(problem)) return;
      this.#unreadable.add(problem);
      onNews(
        "warn",
        `Event ${id} there ${problem}. It is skipped, like any more of its kind. --id, or a new value for --since, brings them later.`,
      );
    };
    for await (const copied of copyPage(this.#parts, items, onUnreadable)) onCopied(copied);
    const place = { ...this.#place, cursor };
    if (cursor !== this.#place?.cursor) await writePlace(this.#parts.sql, this.#target, place);
    this.#place = place;
    this.#asked = undefined;
    return more;
  }

  /** Copies until `stopping` is aborted. No failure ends it. */
  async run(observer: FollowObserver): Promise<void> {
    const { stopping } = this.#parts;
    while (!stopping.aborted && !(await observer.isReady())) await pause(POLL_MS, stopping);
    let trouble: string | undefined;
    for (let failures = 0; !stopping.aborted; ) {
      try {
        const more = await this.copyNext(observer);
        if (trouble) observer.onNews("following", this.#target.url);
        [trouble, failures] = [undefined, 0];
        if (!more) await pause(POLL_MS, stopping);
      } catch (error) {
        if (stopping.aborted) return;
        const text = describeFailure(error);
        if (text !== trouble)
          observer.onNews(error instanceof Refusal ? "error" : "waiting", `${text} Dev keeps trying.`);
        trouble = text;
        await pause(
          (error instanceof Refusal && error.pauseMs) || Math.min(++failures * POLL_MS, MAX_PAUSE_MS),
          stopping,
        );
      }
    }
  }

  #nextPage(): Promise<ReceivedPage> {
    this.#asked ??= this.#ask().catch((error) => {
      this.#asked = undefined;
      throw error;
    });
    return this.#asked;
  }

  async #ask(): Promise<ReceivedPage> {
    const { sql, config, stopping } = this.#parts;
    const { url, filters, period, startedAtMs } = this.#target;
    if (filters.source && !config.sources.some(({ name }) => name === filters.source)) {
      const names = config.sources.map(({ name }) => name).join(", ");
      throw new Refusal(`--source names a source that the config lacks. It has: ${names}.`);
    }
    this.#place ??= await readPlace(sql, this.#target);
    // The time goes as a distance from now, because the two clocks may differ.
    const lookBackMs = this.#place.cursor ? undefined : String(Math.max(Date.now() - startedAtMs, 0));
    const page = await askAdmin(url, this.#token, { ...filters, ...period, ...this.#place, lookBackMs }, stopping);
    if (page.database !== (await nameDatabase(sql))) return page;
    throw new Refusal(
      `${url} uses the same database as this \`hookwell dev\`. Unset DATABASE_URL, or give dev a database of its own.`,
    );
  }
}
