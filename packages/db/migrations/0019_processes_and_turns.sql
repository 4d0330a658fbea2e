-- The table of processes began as that of workers, in 0017. Ingests of format 2 go on writing to two more tables, so
-- each becomes a view of it, and a default of the view fills in what they do not say.
LOCK TABLE "hookwell_private"."ingests";--> statement-breakpoint
INSERT INTO "hookwell_private"."processes" ("id", "role", "format", "host", "seen_at", "expires_at", "sources", "on_demand", "faults")
SELECT id, 'ingest', 2, host, seen_at, expires_at, sources, on_demand, faults FROM "hookwell_private"."ingests";--> statement-breakpoint
DROP TABLE "hookwell_private"."ingests";--> statement-breakpoint
CREATE VIEW "hookwell_private"."ingests" AS
SELECT id, role, format, host, seen_at, expires_at, sources, on_demand, faults
FROM "hookwell_private"."processes" WHERE sources IS NOT NULL;--> statement-breakpoint
ALTER VIEW "hookwell_private"."ingests" ALTER COLUMN "role" SET DEFAULT 'ingest';--> statement-breakpoint
ALTER VIEW "hookwell_private"."ingests" ALTER COLUMN "format" SET DEFAULT 2;--> statement-breakpoint
--> new-step
-- Such an ingest announces its keys under a second id. That row has no sources and was never seen, so it counts neither
-- as another ingest nor as the last one. The check option keeps a stray worker from becoming live this way.
LOCK TABLE "hookwell_private"."key_users";--> statement-breakpoint
INSERT INTO "hookwell_private"."processes" ("id", "role", "format", "host", "seen_at", "expires_at", "key_ids")
SELECT id, role, 2, host, 'epoch', expires_at, key_ids FROM "hookwell_private"."key_users"
WHERE role <> 'worker' AND expires_at > now();--> statement-breakpoint
DROP TABLE "hookwell_private"."key_users";--> statement-breakpoint
CREATE VIEW "hookwell_private"."key_users" AS
SELECT id, role, format, host, seen_at, expires_at, key_ids
FROM "hookwell_private"."processes" WHERE role <> 'worker' AND key_ids <> '{}' WITH CHECK OPTION;--> statement-breakpoint
ALTER VIEW "hookwell_private"."key_users" ALTER COLUMN "format" SET DEFAULT 2;--> statement-breakpoint
ALTER VIEW "hookwell_private"."key_users" ALTER COLUMN "seen_at" SET DEFAULT 'epoch';--> statement-breakpoint
--> new-step
-- The ledgers of alerts become the table of turns, with what they hold. Ingests of format 2 keep their part in reporting
-- an outage. Their checks of the pipeline no longer work, so they must not keep that turn from a process whose checks do.
ALTER TABLE "hookwell_private"."alert_ledgers" RENAME TO "turns";--> statement-breakpoint
ALTER TABLE "hookwell_private"."turns" ADD COLUMN "source" text DEFAULT '' NOT NULL, ALTER COLUMN "holder" DROP NOT NULL,
	DROP CONSTRAINT "alert_ledgers_pkey", ADD CONSTRAINT "turns_name_source_pk" PRIMARY KEY("name","source");--> statement-breakpoint
CREATE VIEW "hookwell_private"."alert_ledgers" AS
SELECT name, holder, held_until, state FROM "hookwell_private"."turns" WHERE source = '' AND name <> 'pipeline';--> statement-breakpoint
--> new-step
-- Only workers use these two tables, and none has run since 0017.
INSERT INTO "hookwell_private"."turns" ("name", "source", "holder", "held_until")
SELECT 'catch-up', source, holder::text, due_at FROM "hookwell_private"."catch_ups";--> statement-breakpoint
ALTER TABLE "hookwell_private"."catch_ups" DROP COLUMN "holder", DROP COLUMN "due_at";--> statement-breakpoint
--> new-step
INSERT INTO "hookwell_private"."turns" ("name", "source", "holder", "held_until")
SELECT 'refresh', source, holder::text, busy_until FROM "hookwell_private"."refresh_turns";--> statement-breakpoint
ALTER TABLE "hookwell_private"."refresh_turns" RENAME TO "refresh_searches";--> statement-breakpoint
ALTER TABLE "hookwell_private"."refresh_searches" RENAME CONSTRAINT "refresh_turns_pkey" TO "refresh_searches_pkey";--> statement-breakpoint
ALTER TABLE "hookwell_private"."refresh_searches" DROP COLUMN "holder", DROP COLUMN "busy_until";--> statement-breakpoint
--> new-step
--> requires ingest format 3, and can wait
-- An ingest of format 2 calls this function before it encrypts or uses a corrected key.
DROP FUNCTION "hookwell_private"."begin_new_identities";--> statement-breakpoint
DROP TABLE "hookwell_private"."upgrade_gate";--> statement-breakpoint
DROP VIEW "hookwell_private"."ingests", "hookwell_private"."key_users", "hookwell_private"."alert_ledgers";
