CREATE TABLE "hookwell_private"."refresh_checks" (
	"entity_ref" bigint PRIMARY KEY NOT NULL,
	"due_at" timestamp with time zone NOT NULL,
	"requested_at" timestamp with time zone,
	"checked_at" timestamp with time zone,
	"entity_version" integer NOT NULL,
	"unchanged" integer DEFAULT 0 NOT NULL,
	"failures" integer DEFAULT 0 NOT NULL,
	"source" text NOT NULL,
	"key_owner" text DEFAULT '' NOT NULL,
	"outcome" text,
	"problem" text
);
--> statement-breakpoint
CREATE TABLE "hookwell_private"."refresh_pauses" (
	"source" text NOT NULL,
	"key_owner" text DEFAULT '' NOT NULL,
	"failures" integer NOT NULL,
	"failed_at" timestamp with time zone NOT NULL,
	"paused_until" timestamp with time zone NOT NULL,
	"retry_after" timestamp with time zone NOT NULL,
	"problem" text NOT NULL,
	CONSTRAINT "refresh_pauses_source_key_owner_pk" PRIMARY KEY("source","key_owner")
);
--> statement-breakpoint
CREATE TABLE "hookwell_private"."refresh_turns" (
	"source" text PRIMARY KEY NOT NULL,
	"holder" uuid,
	"busy_until" timestamp with time zone NOT NULL,
	"searched_ref" bigint NOT NULL,
	"search_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE INDEX "refresh_checks_due" ON "hookwell_private"."refresh_checks" USING btree ("source","due_at");