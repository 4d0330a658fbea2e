CREATE TABLE "hookwell_private"."objects" (
	"entity_ref" bigint PRIMARY KEY NOT NULL,
	"event_id" bigint NOT NULL,
	"object" jsonb
);--> statement-breakpoint
CREATE INDEX "objects_event" ON "hookwell_private"."objects" USING btree ("event_id");--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."sources" ADD COLUMN "object_kinds" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "hookwell_private"."sources" ADD COLUMN "objects_after_ref" bigint;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."entities" ADD COLUMN "answered_at_ns" bigint;--> statement-breakpoint
--> new-step
CREATE VIEW "hookwell"."objects" AS (
  select source, kind, id, status,
    timestamptz 'epoch' + changed_at_ns / 1000 * interval '1 microsecond' as changed_at, conflict, n.event_id,
    nullif(tenant, '') as tenant, nullif(scope, '') as scope, object
  from hookwell_private.entities n
  join hookwell_private.objects o on o.entity_ref = n.ref and o.event_id = n.event_id);--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."refresh_checks" ADD COLUMN "doubted_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "hookwell_private"."refresh_checks" ADD COLUMN "account" text;--> statement-breakpoint
CREATE INDEX "refresh_checks_in_doubt" ON "hookwell_private"."refresh_checks" USING btree ("source","due_at") WHERE doubted_at is not null;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."runs" ADD COLUMN "background" boolean DEFAULT false NOT NULL;--> statement-breakpoint
--> new-step
CREATE INDEX CONCURRENTLY "runs_in_lane" ON "hookwell_private"."runs" USING btree ("handler","subscription","background","due_at","id") WHERE state = 'pending';--> statement-breakpoint
CREATE INDEX CONCURRENTLY "runs_in_lane_by_tenant" ON "hookwell_private"."runs" USING btree ("handler","subscription","background","tenant","due_at","id") WHERE state = 'pending' and tenant <> '';--> statement-breakpoint
--> new-step
DROP INDEX CONCURRENTLY IF EXISTS "hookwell_private"."runs_in_line";--> statement-breakpoint
DROP INDEX CONCURRENTLY IF EXISTS "hookwell_private"."runs_in_line_by_tenant";
