CREATE TABLE "hookwell_private"."batch_headers" (
	"id" uuid PRIMARY KEY NOT NULL,
	"first_event_id" bigint NOT NULL,
	"last_event_id" bigint NOT NULL,
	"headers" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "hookwell_private"."events" ADD COLUMN "batch_headers_id" uuid;