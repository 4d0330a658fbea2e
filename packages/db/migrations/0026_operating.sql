CREATE TABLE "hookwell_private"."attempt_counts" (
	"handler" text NOT NULL,
	"minute" timestamp with time zone NOT NULL,
	"done" integer NOT NULL,
	"failures" integer NOT NULL,
	"total_ms" double precision NOT NULL,
	"longest_ms" double precision NOT NULL,
	CONSTRAINT "attempt_counts_handler_minute_pk" PRIMARY KEY("handler","minute")
);
--> statement-breakpoint
CREATE TABLE "hookwell_private"."failure_trends" (
	"handler" text PRIMARY KEY NOT NULL,
	"failing_since" timestamp with time zone DEFAULT now() NOT NULL,
	"failure_lead" integer DEFAULT 0 NOT NULL,
	"failed_runs" jsonb DEFAULT '[]' NOT NULL,
	"has_succeeded" boolean DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE TABLE "hookwell_private"."key_history" (
	"id" integer PRIMARY KEY NOT NULL,
	"has_encrypted" boolean NOT NULL
);
--> statement-breakpoint
CREATE TABLE "hookwell_private"."rejection_losses" (
	"source" text NOT NULL,
	"tenant" text DEFAULT '' NOT NULL,
	"code" text NOT NULL,
	"reason" text NOT NULL,
	"received_hour" timestamp with time zone NOT NULL,
	"deliveries" integer NOT NULL,
	"first_received_at" timestamp with time zone NOT NULL,
	"last_received_at" timestamp with time zone NOT NULL,
	"lost_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "rejection_losses_pk" PRIMARY KEY("source","tenant","code","reason","received_hour"),
	CONSTRAINT "rejection_losses_known_reason" CHECK (reason = any ('{not_kept,evicted,expired}'::text[]))
);
--> statement-breakpoint
CREATE TABLE "hookwell_private"."tenant_deliveries" (
	"source" text NOT NULL,
	"tenant" text NOT NULL,
	"received_at" timestamp with time zone NOT NULL,
	CONSTRAINT "tenant_deliveries_source_tenant_pk" PRIMARY KEY("source","tenant")
);
--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."inbox" ADD COLUMN "seeded" boolean DEFAULT false NOT NULL;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."rejections" DROP CONSTRAINT "rejections_known_retry_state";--> statement-breakpoint
ALTER TABLE "hookwell_private"."rejections" ADD CONSTRAINT "rejections_known_retry_state" CHECK (retry_state = any ('{requested,checking,accepted,duplicate,skipped,refused}'::text[])) NOT VALID;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."rejections" VALIDATE CONSTRAINT "rejections_known_retry_state";
