CREATE TABLE "hookwell_private"."renamings" (
	"source" text PRIMARY KEY NOT NULL,
	"version" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "hookwell_private"."receipts" (
	"run_id" bigint PRIMARY KEY NOT NULL
);
--> statement-breakpoint
-- Only workers call these, and none of a format before 3 has run since 0017.
DROP FUNCTION hookwell.finish_runs, hookwell.refuse_commit, hookwell.begin_run, hookwell.end_run;--> statement-breakpoint
-- For a handler whose own client reaches this database. That client may have any role, so every role may call it, and
-- the claim's random token is the right to write a receipt. It is not part of the public surface.
-- The plan settings keep one indexed plan, even if it is made while the table is still small.
CREATE FUNCTION hookwell.write_receipts(token uuid, run_ids bigint[]) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, pg_temp
SET enable_seqscan = off
SET plan_cache_mode = force_generic_plan
AS $$
DECLARE
  written integer;
BEGIN
  INSERT INTO hookwell_private.receipts (run_id)
  SELECT id FROM hookwell_private.runs WHERE id = ANY (run_ids) AND claim = token AND state || '' = 'running';
  GET DIAGNOSTICS written = ROW_COUNT;
  IF written <> cardinality(run_ids) THEN
    RAISE 'The claim on the run was lost.' USING ERRCODE = 'unique_violation';
  END IF;
END $$;
--> statement-breakpoint
-- Confirms a claim from inside the handler's transaction, which may have any role and any isolation level.
CREATE FUNCTION hookwell.confirm_claim(token uuid, run_ids bigint[]) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, pg_temp
SET enable_seqscan = off
SET plan_cache_mode = force_generic_plan
AS $$
DECLARE
  held integer;
BEGIN
  IF current_setting('transaction_isolation') = 'read committed' THEN
    SELECT count(*) INTO held FROM hookwell_private.runs
    WHERE id = ANY (run_ids) AND claim = token AND state || '' = 'running';
  ELSE
    -- A read would see the old snapshot, but a lock fails if the row has changed since. The exception frees the lock,
    -- which would otherwise block recovery if the worker froze before its commit.
    BEGIN
      PERFORM FROM hookwell_private.runs
      WHERE id = ANY (run_ids) AND claim = token AND state || '' = 'running' ORDER BY id FOR SHARE;
      GET DIAGNOSTICS held = ROW_COUNT;
      RAISE 'Free the lock.';
    EXCEPTION WHEN raise_exception THEN NULL;
    END;
  END IF;
  IF held <> cardinality(run_ids) THEN
    RAISE 'The claim on the run was lost.' USING ERRCODE = 'unique_violation';
  END IF;
END $$;
--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."dispatches" ADD COLUMN "entity_version" bigint;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."entities" ADD COLUMN "peak_changed_at_ns" bigint;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."processes" ADD COLUMN "database_problems" jsonb DEFAULT '{}'::jsonb NOT NULL;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."runs" ADD COLUMN "claimed_ahead" boolean DEFAULT false NOT NULL;--> statement-breakpoint
--> new-step
CREATE INDEX CONCURRENTLY "runs_unsettled" ON "hookwell_private"."runs" USING btree ("handler","entity_ref") WHERE claim is not null and state <> 'running';
