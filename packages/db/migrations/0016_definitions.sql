-- Everything here only adds, so it runs beside the processes of every earlier format.
CREATE TABLE "hookwell_private"."installation" (
	"is_only_row" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"oldest_formats" jsonb DEFAULT '{}'::jsonb NOT NULL,
	"shares_redis" boolean DEFAULT false NOT NULL
);--> statement-breakpoint
INSERT INTO "hookwell_private"."installation" DEFAULT VALUES;--> statement-breakpoint
CREATE TABLE "hookwell_private"."sources" (
	"name" text PRIMARY KEY NOT NULL,
	"provider" text,
	"path" text,
	"reading" text,
	"deploy" integer DEFAULT 0 NOT NULL,
	"indexed_reading" text,
	"reindex" jsonb,
	"stopped_at_event_id" bigint,
	"tolerated_until_id" bigint DEFAULT 0 NOT NULL,
	"keys_pruned_until" timestamp with time zone
);--> statement-breakpoint
CREATE TABLE "hookwell_private"."retentions" (
	"source" text NOT NULL,
	"settings" jsonb NOT NULL,
	"seen_at" timestamp with time zone NOT NULL,
	CONSTRAINT "retentions_source_settings_pk" PRIMARY KEY("source","settings")
);--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."inbox" ADD COLUMN "reading" text,
	ADD COLUMN "failures" integer DEFAULT 0 NOT NULL, ADD COLUMN "retry_at" timestamp with time zone;--> statement-breakpoint
--> new-step
-- Handlers and runs start with the same empty key. When a worker registers a handler, it moves the waiting runs.
ALTER TABLE "hookwell_private"."handlers" ADD COLUMN "subscription" text DEFAULT '' NOT NULL;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."runs" ADD COLUMN "subscription" text DEFAULT '' NOT NULL, ADD COLUMN "committed_as" uuid;--> statement-breakpoint
--> new-step
CREATE INDEX CONCURRENTLY "dispatches_history" ON "hookwell_private"."dispatches" USING btree ("entity_id","entity_kind","entity_scope","changed_at_ns") WHERE entity_id is not null;--> statement-breakpoint
CREATE INDEX CONCURRENTLY "runs_set_aside" ON "hookwell_private"."runs" USING btree ("handler") WHERE state = 'superseded' and entity_ref is null and entity_version is not null;--> statement-breakpoint
CREATE INDEX CONCURRENTLY "runs_in_line" ON "hookwell_private"."runs" USING btree ("handler","subscription","due_at","id") WHERE state = 'pending';--> statement-breakpoint
CREATE INDEX CONCURRENTLY "runs_in_line_by_tenant" ON "hookwell_private"."runs" USING btree ("handler","subscription","tenant","due_at","id") WHERE state = 'pending' and tenant <> '';
