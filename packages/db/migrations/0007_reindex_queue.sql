CREATE TABLE "hookwell_private"."reindex_queue" (
	"event_id" bigint PRIMARY KEY NOT NULL,
	"changed_at_ns" bigint NOT NULL,
	"source" text NOT NULL,
	"target" text NOT NULL
);
--> statement-breakpoint
CREATE INDEX "reindex_queue_order" ON "hookwell_private"."reindex_queue" USING btree ("source","target","changed_at_ns");