-- The new columns are empty in every row, so the new unique indexes allow exactly what the old ones did.
CREATE UNIQUE INDEX CONCURRENTLY "entities_identity" ON "hookwell_private"."entities" USING btree ("id","kind","source","tenant","scope");--> statement-breakpoint
CREATE UNIQUE INDEX CONCURRENTLY "events_unique_key" ON "hookwell_private"."events" USING btree ("key","source","key_tenant");--> statement-breakpoint
CREATE UNIQUE INDEX CONCURRENTLY "events_unique_digest" ON "hookwell_private"."events" USING btree ("digest","source","key_tenant") WHERE digest is not null;--> statement-breakpoint
CREATE INDEX CONCURRENTLY "events_tenant" ON "hookwell_private"."events" USING btree ("tenant","id") WHERE tenant <> '';--> statement-breakpoint
CREATE INDEX CONCURRENTLY "inbox_tenant" ON "hookwell_private"."inbox" USING btree ("source","tenant","event_id") WHERE tenant <> '';--> statement-breakpoint
CREATE INDEX CONCURRENTLY "runs_due" ON "hookwell_private"."runs" USING btree ("handler","due_at","id") WHERE state = 'pending';--> statement-breakpoint
CREATE INDEX CONCURRENTLY "runs_due_by_tenant" ON "hookwell_private"."runs" USING btree ("handler","tenant","due_at","id") WHERE state = 'pending' and tenant <> '';--> statement-breakpoint
DROP INDEX CONCURRENTLY IF EXISTS "hookwell_private"."entities_name";--> statement-breakpoint
DROP INDEX CONCURRENTLY IF EXISTS "hookwell_private"."events_key";--> statement-breakpoint
DROP INDEX CONCURRENTLY IF EXISTS "hookwell_private"."events_digest";--> statement-breakpoint
DROP INDEX CONCURRENTLY IF EXISTS "hookwell_private"."runs_pending";
