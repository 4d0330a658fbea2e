import { createHash } from "node:crypto";
import { indexableId } from "@hookwell/core";
import * as db from "@hookwell/db";
import { settlesWithin } from "@hookwell/service";
import { z } from "zod";
import { asOperationError, OperationError, parseId, parseInput } from "../operation-error.ts";
import type { BulkChange } from "../operations.ts";
import { readPage } from "../paging.ts";
import type { Parts } from "../parts.ts";
import type { Change, Preview } from "../schemas/changes.ts";
import { type Paging, paging } from "../schemas/common.ts";
import { SUMMARIES } from "./summaries.ts";

/** Commits one bounded piece of a change with its audit record. It throws once admin is stopping. */
export type Batch<Position = never> = <Result extends db.Progress<Position>>(
  work: (tx: db.Queryable, position: Position) => Promise<Result>,
) => Promise<Result>;

/** A change that has been counted and has not begun. */
export interface Plan<Position extends object = never> {
  action: Change["action"];
  request: db.AuditedRequest;
  preview: Preview;
  position?: Position;
  /** Gives the notes for its record. */
  run(batch: Batch<Position>): Promise<string[]>;
}

/** A request as the audit keeps it. The digest lets whoever knows a subject find its records. */
export function audited({ subject, ...rest }: { subject?: string } & Record<string, string | boolean | undefined>) {
  const digest = subject && `sha256:${createHash("sha256").update(subject).digest("hex")}`;
  const given = Object.entries({ ...rest, subject: digest }).filter(([, value]) => value);
  // Postgres holds neither NUL nor half a surrogate pair in JSON.
  const storable = (value: unknown) => (typeof value === "string" ? indexableId(value) : value);
  return Object.fromEntries(given.map(([name, value]) => [name, storable(value)])) as db.AuditedRequest;
}

function present({ startedAt, updatedAt, ...record }: db.AuditRecord): Change {
  const action = record.action as Change["action"];
  return {
    ...record,
    action,
    summary: SUMMARIES[action](record.request, record.counts),
    startedAt: startedAt.toISOString(),
    endedAt: record.state === "running" ? null : updatedAt.toISOString(),
  };
}

const noSuchChange = (id: string) => new OperationError("not_found", `No change has the id ${id}.`);

/** Runs changes apart from the requests that start them, so that no proxy's timeout or closed tab cuts one short. */
export class Changes {
  readonly #parts: Parts;
  readonly #underWay = new Set<Promise<void>>();
  #stopping = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async list(input: Paging = {}) {
    const query = parseInput(z.strictObject(paging), input);
    return readPage(
      query,
      (page) => db.listAudit(this.#parts.sql, page),
      (row) => row.id,
      present,
    );
  }

  async get(id: string): Promise<Change> {
    const record = await db.readAudit(this.#parts.sql, parseId(id, noSuchChange));
    if (!record) throw noSuchChange(id);
    return present(record);
  }

  bulk<Request, Position extends object>(
    plan: (parts: Parts, request: Request) => Promise<Plan<Position>>,
  ): BulkChange<Request> {
    return {
      preview: async (request) => (await plan(this.#parts, request)).preview,
      start: async (request) => this.#start(await plan(this.#parts, request)),
    };
  }

  async #start<Position extends object>(plan: Plan<Position>): Promise<Change> {
    const id = await db.openAudit(this.#parts.sql, { ...plan, total: plan.preview.count });
    const running = this.#run(id, plan).finally(() => this.#underWay.delete(running));
    this.#underWay.add(running);
    await settlesWithin(1000, running);
    return this.get(id);
  }

  async #run<Position extends object>(id: string, plan: Plan<Position>): Promise<void> {
    const { sql, log } = this.#parts;
    const batch: Batch<Position> = (work) => {
      if (this.#stopping) throw new OperationError("unavailable", "Admin was stopped.");
      return db.auditBatch(sql, id, work);
    };
    try {
      await db.closeAudit(sql, id, "done", await plan.run(batch));
    } catch (error) {
      log?.warn({ error, change: id, action: plan.action }, "change interrupted");
      const cause = asOperationError(error)?.message ?? "Admin met an error, which is in its log.";
      // Where this fails too, the record reads as interrupted once it has been still for a minute.
      await db.closeAudit(sql, id, "interrupted", [cause]).catch(() => {});
    }
  }

  async close(): Promise<void> {
    this.#stopping = true;
    await settlesWithin(5000, Promise.all(this.#underWay));
  }
}
