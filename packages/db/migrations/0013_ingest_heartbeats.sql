CREATE TABLE "hookwell_private"."ingests" (
	"id" uuid PRIMARY KEY NOT NULL,
	"seen_at" timestamp with time zone NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	"on_demand" boolean NOT NULL,
	"host" text NOT NULL,
	"sources" text[] NOT NULL
);
