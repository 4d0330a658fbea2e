CREATE TABLE "hookwell_private"."admin_keys" (
	"name" text PRIMARY KEY NOT NULL,
	"value" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "hookwell_private"."ended_sessions" (
	"digest" text PRIMARY KEY NOT NULL,
	"expires_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "hookwell_private"."alert_ledgers" (
	"name" text PRIMARY KEY NOT NULL,
	"holder" text NOT NULL,
	"held_until" timestamp with time zone NOT NULL,
	"state" text
);
--> statement-breakpoint
ALTER TABLE "hookwell_private"."audit" ADD COLUMN "actor" text;