--> requires worker format 3
-- Workers of formats 1 and 2 prune and dispatch by their own config alone. After this step they cannot register, and so
-- start no work. Ingests of both formats go on storing.
DROP TRIGGER "old_lease" ON "hookwell_private"."workers";--> statement-breakpoint
-- Their table becomes that of all processes, with its rows, so that `migrate` finds the live ones there.
ALTER TABLE "hookwell_private"."workers" RENAME TO "processes";--> statement-breakpoint
ALTER TABLE "hookwell_private"."processes" RENAME CONSTRAINT "workers_pkey" TO "processes_pkey";--> statement-breakpoint
ALTER TABLE "hookwell_private"."processes" RENAME COLUMN "protocol" TO "format";--> statement-breakpoint
ALTER TABLE "hookwell_private"."processes"
	ADD COLUMN "role" text DEFAULT 'worker' NOT NULL,
	ADD COLUMN "started_at" timestamp with time zone DEFAULT now() NOT NULL,
	ADD COLUMN "seen_at" timestamp with time zone DEFAULT now() NOT NULL,
	ADD COLUMN "key_ids" integer[] DEFAULT '{}' NOT NULL,
	ADD COLUMN "deploys" jsonb DEFAULT '{}'::jsonb NOT NULL,
	ADD COLUMN "sources" text[],
	ADD COLUMN "on_demand" boolean DEFAULT false NOT NULL,
	ADD COLUMN "faults" jsonb DEFAULT '[]'::jsonb NOT NULL,
	ADD CONSTRAINT "processes_known_role" CHECK (role = any ('{ingest,worker,admin}'::text[]));--> statement-breakpoint
ALTER TABLE "hookwell_private"."processes" ALTER COLUMN "role" DROP DEFAULT, ALTER COLUMN "format" DROP DEFAULT,
	ALTER COLUMN "claims" SET DEFAULT '{}', ALTER COLUMN "serves" SET DEFAULT '{}',
	ALTER COLUMN "subscriptions" SET DEFAULT '[]'::jsonb;--> statement-breakpoint
CREATE INDEX "processes_role" ON "hookwell_private"."processes" USING btree ("role");--> statement-breakpoint
INSERT INTO "hookwell_private"."upgrade_gate" ("protocol") VALUES (2) ON CONFLICT DO NOTHING;--> statement-breakpoint
--> new-step
DROP TRIGGER "old_dispatch" ON "hookwell_private"."inbox";--> statement-breakpoint
--> new-step
-- Queries lock the view before its table, as this does.
DROP VIEW "hookwell_private"."migrations";--> statement-breakpoint
ALTER TABLE "hookwell_private"."migration_steps" RENAME TO "migrations";--> statement-breakpoint
--> new-step
-- Before the tables are rewritten, so that these are not built again.
DROP INDEX CONCURRENTLY IF EXISTS "hookwell_private"."dispatches_entity";--> statement-breakpoint
DROP INDEX CONCURRENTLY IF EXISTS "hookwell_private"."runs_due";--> statement-breakpoint
DROP INDEX CONCURRENTLY IF EXISTS "hookwell_private"."runs_due_by_tenant";--> statement-breakpoint
--> new-step
-- A wider version needs a rewrite of two large tables. It is done now, while no worker runs. Ingest uses neither.
DROP TRIGGER "old_claim" ON "hookwell_private"."runs";--> statement-breakpoint
ALTER TABLE "hookwell_private"."runs" DROP COLUMN "generation", ALTER COLUMN "entity_version" SET DATA TYPE bigint;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."entities" ALTER COLUMN "version" SET DATA TYPE bigint;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."refresh_checks" ALTER COLUMN "entity_version" SET DATA TYPE bigint;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."dispatches" DROP COLUMN "entity_ref";--> statement-breakpoint
--> new-step
DROP FUNCTION "hookwell_private"."check_old_dispatch", "hookwell_private"."check_old_worker", "hookwell_private"."admit_old_worker";--> statement-breakpoint
-- A rewritten table has no statistics for its changed column.
ANALYZE "hookwell_private"."runs", "hookwell_private"."entities";--> statement-breakpoint
-- These sources have no indexed reading, so the first worker that has one reads its events again. That converts their
-- keys and entities. Nobody knows which of them the reading before could read, so none of them stops it.
INSERT INTO "hookwell_private"."sources" ("name", "tolerated_until_id")
SELECT source, max(id) FROM (
	SELECT source, max(id) AS id FROM "hookwell_private"."events" GROUP BY source
	UNION ALL SELECT source, 0 FROM "hookwell_private"."delivery_counts"
	UNION ALL SELECT source, 0 FROM "hookwell_private"."handlers"
) known GROUP BY source;--> statement-breakpoint
-- Nothing recorded how far keys were pruned. Pruning cannot have passed the oldest event that it was free to delete.
-- If more deliveries were accepted before that event than are still stored, keys up to the last of them are gone.
UPDATE "hookwell_private"."sources" s SET "keys_pruned_until" = (
	SELECT max(c.minute) + interval '11 minutes'
	FROM (
		SELECT coalesce((
			SELECT e.received_at FROM "hookwell_private"."events" e
			LEFT JOIN "hookwell_private"."dispatches" d ON d.event_id = e.id
			WHERE e.source = s.name
				AND NOT EXISTS (SELECT FROM "hookwell_private"."inbox" i WHERE i.source = e.source AND i.event_id = e.id)
				AND NOT EXISTS (SELECT FROM "hookwell_private"."entities" n WHERE n.id = d.entity_id AND n.event_id = e.id)
				AND NOT EXISTS (
					SELECT FROM "hookwell_private"."runs" r WHERE r.event_id = e.id AND r.state IN ('pending', 'running', 'dead')
				)
			ORDER BY e.received_at LIMIT 1
		), now()) AS at
	) oldest
	JOIN "hookwell_private"."delivery_counts" c ON c.source = s.name AND c.accepted > 0 AND c.minute < date_trunc('minute', oldest.at)
	GROUP BY oldest.at
	HAVING sum(c.accepted) > (
		SELECT count(*) FROM "hookwell_private"."events" e
		WHERE e.source = s.name AND e.received_at > now() - interval '32 days' AND e.received_at < oldest.at
	)
);--> statement-breakpoint
-- Format 1 stored no preview, so its unfinished replays cannot be continued. Once closed, a preview of the same replay
-- warns that it was made before.
UPDATE "hookwell_private"."audit"
SET "state" = 'done', "notes" = jsonb_build_array(format('An upgrade ended this replay after %s of %s.', "done", "total"))
WHERE "action" = 'replay' AND "state" <> 'done' AND "position" ? 'period';
