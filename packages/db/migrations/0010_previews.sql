CREATE TABLE "hookwell_private"."preview_targets" (
	"preview_id" uuid NOT NULL,
	"batch" integer NOT NULL,
	"items" text[] NOT NULL,
	CONSTRAINT "preview_targets_preview_id_batch_pk" PRIMARY KEY("preview_id","batch")
);
--> statement-breakpoint
CREATE TABLE "hookwell_private"."previews" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"change_id" bigint,
	"action" text NOT NULL,
	"input_digest" text NOT NULL,
	"request" jsonb,
	"content" text,
	CONSTRAINT "previews_changeId_unique" UNIQUE("change_id")
);
--> statement-breakpoint
ALTER TABLE "hookwell_private"."preview_targets" ADD CONSTRAINT "preview_targets_preview_id_previews_id_fk" FOREIGN KEY ("preview_id") REFERENCES "hookwell_private"."previews"("id") ON DELETE cascade ON UPDATE no action;