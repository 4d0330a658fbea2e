import { bigint, pgTable, text, timestamp } from "drizzle-orm/pg-core";

export const PLAIN_QUEUE = "plain";
export const JOB_OPTIONS = { removeOnComplete: true, attempts: 15 };

export const CREATE_TABLES = `
  create table events (
    id bigint generated always as identity primary key, key text not null unique, type text not null,
    body text not null, received_at timestamptz not null default now(), processed_at timestamptz
  );
  create table entities (id text primary key, status text not null, changed_at timestamptz not null)`;

export const events = pgTable("events", {
  id: bigint({ mode: "number" }).primaryKey(),
  key: text().notNull(),
  body: text().notNull(),
  processedAt: timestamp("processed_at"),
});

export const entities = pgTable("entities", {
  id: text().primaryKey(),
  status: text().notNull(),
  changedAt: timestamp("changed_at", { mode: "string", withTimezone: true }).notNull(),
});
