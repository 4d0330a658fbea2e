// A worker's view of one client that handlers have as their `database`: whether it can be used, and its receipts.
// While it cannot be used, its handlers claim nothing, so their runs use no attempt and the other handlers go on.
import { setTimeout as sleep } from "node:timers/promises";
import { type DatabaseAdapter, halves, isSetupError, type RunId } from "@hookwell/core";
import { type Database, findReceipts, readInstallationSecret } from "@hookwell/db";
import { hasCode } from "../client-errors.ts";
import type { AttemptedRun } from "../handler-transaction.ts";
import { PoolShares } from "../pool-shares.ts";
import { idOfRun, installationOf } from "../receipts/receipt-rows.ts";
import { checkClient, DELETE_NOTHING, describeProblem, reachesOwnDatabase, SILENT } from "./check-client.ts";
import { Connections } from "./connections.ts";
import { SpareConnection } from "./spare-connection.ts";

const CHECK_EVERY_MS = 500;

/** The default size of most pools. After a failure, this many checks at once reach each connection that has gone bad. */
const USUAL_POOL_SIZE = 10;

const LOOKUP_BATCH = 200;

const WRITE_NOTHING = "select hookwell.write_receipts(null, '{}')::text";

export interface AppClientOptions {
  sql: Database;
  /** The names of the handlers that use the client. */
  handlers: readonly string[];
  /** If set, nothing checks the client in the background, and the caller must call `checkAgain`. */
  onDemand?: boolean;
  /** Called when `isReady` or `problem` has changed. */
  onChange(): void;
}

export class AppClient {
  readonly connections: Connections;
  readonly shares: PoolShares;
  readonly spare: SpareConnection;
  /** False until the first check has passed, and from a failure until the next one has. */
  isReady = false;
  /** Why it cannot be used, once that is known. */
  problem: string | undefined;
  /** Whether it reaches Hookwell's database, which a client with receipts may do too. Known after the first check. */
  isInOwnDatabase: boolean | undefined;
  identity = { secret: "", installation: 0 };
  readonly #adapter: DatabaseAdapter;
  readonly #options: AppClientOptions;
  #isChecking = false;
  #checking: Promise<unknown> | undefined;
  #isSweeping = false;
  #isClosed = false;

  constructor(adapter: DatabaseAdapter, options: AppClientOptions) {
    this.#adapter = adapter;
    this.#options = options;
    this.connections = new Connections(adapter, () => {
      this.#report(SILENT);
      this.#sweep();
      this.distrust();
    });
    this.shares = new PoolShares(Number.POSITIVE_INFINITY, options.handlers);
    this.spare = new SpareConnection(this.shares, (onOpen) => this.connections.briefly(async () => onOpen()));
  }

  /** The first check. If it fails, checks go on in the background. Rejects only with a SetupError. */
  async start(): Promise<void> {
    const error = await this.#checkAlone();
    if (!this.isReady) this.distrust();
    if (isSetupError(error)) throw error;
  }

  /** Holds the client's handlers back until a check has passed. */
  distrust(): void {
    this.isReady = false;
    if (!this.#isChecking && !this.#options.onDemand) void this.#checkUntilReady();
  }

  /** A check that is under way may have been frozen with its process, so its failure proves nothing. */
  async checkAgain(): Promise<void> {
    await this.#checking;
    if (!this.isReady) await this.#checkAlone();
  }

  #checkAlone(): Promise<unknown> {
    this.#checking ??= this.#check().finally(() => (this.#checking = undefined));
    return this.#checking;
  }

  async #checkUntilReady(): Promise<void> {
    this.#isChecking = true;
    while (!this.isReady && !this.#isClosed) {
      if ((await this.#check()) !== undefined) await sleep(CHECK_EVERY_MS, undefined, { ref: false });
    }
    this.#isChecking = false;
  }

  /** Returns the error, if there was one. */
  async #check(): Promise<unknown> {
    const { sql, onChange } = this.#options;
    try {
      if (!this.identity.secret) {
        const secret = await readInstallationSecret(sql);
        this.identity = { secret, installation: installationOf(secret) };
      }
      await checkClient(sql, this.#adapter, this.connections);
      this.isInOwnDatabase ??= await reachesOwnDatabase(sql, this.#adapter, this.connections);
    } catch (error) {
      const problem = describeProblem(error, this.connections.dialect);
      // A check that the watchdog has cut short says less than the watchdog did.
      if (this.problem !== SILENT || !problem.startsWith("It cannot be reached")) this.#report(problem);
      if (hasCode(error, ...this.connections.dialect.codes.readOnly)) this.#sweep();
      return error;
    }
    if (this.problem) this.spare.reset();
    this.isReady = true;
    this.problem = undefined;
    onChange();
    return undefined;
  }

  #report(problem: string): void {
    if (problem === this.problem) return;
    this.problem = problem;
    this.#options.onChange();
  }

  /** Uses all of the client's connections at once, so that those which are silent or read-only are replaced together. */
  #sweep(): void {
    if (this.#isSweeping || this.#isClosed) return;
    this.#isSweeping = true;
    const { connections } = this;
    const write = this.#adapter.receipts ? DELETE_NOTHING : WRITE_NOTHING;
    const uses = Array.from({ length: Math.max(connections.count, USUAL_POOL_SIZE) }, () =>
      connections.briefly((send) => send(write)),
    );
    void Promise.allSettled(uses).then(() => (this.#isSweeping = false));
  }

  /** Ends these attempts' transactions, and returns the runs that have a receipt. Throws if it cannot tell. */
  async findCommitted(runs: readonly AttemptedRun[]): Promise<Set<RunId>> {
    const committed: RunId[] = [];
    try {
      for (let at = 0; at < runs.length; at += LOOKUP_BATCH)
        committed.push(...(await this.#lookUp(runs.slice(at, at + LOOKUP_BATCH))));
    } catch (error) {
      this.distrust();
      throw error;
    }
    return new Set(committed);
  }

  async #lookUp(runs: readonly AttemptedRun[]): Promise<Iterable<RunId>> {
    const { connections } = this;
    const tokens = runs.map(({ token }) => token);
    // Only the client's own user may end its sessions.
    await connections.aboutSessions((send) => connections.dialect.endSessions(tokens, runs.map(idOfRun), send));
    if (!this.#adapter.receipts)
      return findReceipts(
        this.#options.sql,
        runs.map(({ runId }) => runId),
      );
    const sought = runs.map((run) => ({ id: idOfRun(run), receivedAtMs: run.receivedAt.getTime() }));
    await connections.briefly((send) => connections.dialect.waitForWriters(sought, send));
    return (await this.#withReceipts(runs)).map(({ runId }) => runId);
  }

  /** Each answer is only yes or no, so a mixed list is split in halves. Runs that were claimed together seldom differ. */
  async #withReceipts(runs: readonly AttemptedRun[]): Promise<readonly AttemptedRun[]> {
    const count = this.connections.dialect.count(runs.map(idOfRun));
    if (await this.connections.holds(`${count} = 0`)) return [];
    if (runs.length === 1 || (await this.connections.holds(`${count} = ${runs.length}`))) return runs;
    const found: AttemptedRun[] = [];
    for (const half of halves(runs)) found.push(...(await this.#withReceipts(half)));
    return found;
  }

  /** Deletes some of this installation's receipts that expired before that time. Returns whether there are more. */
  async prune(before: Date): Promise<boolean> {
    if (!this.#adapter.receipts || !this.isReady) return false;
    const { deleteSome, isDone } = this.connections.dialect.prune(this.identity.installation, before.getTime());
    await this.connections.briefly((send) => send(deleteSome));
    return !(await this.connections.holds(isDone));
  }

  close(): void {
    this.#isClosed = true;
    this.connections.close();
  }
}
