-- The functions that run inside a handler's transaction. That transaction may belong to another role, through
-- SET LOCAL ROLE or the app's own client, so every role may call them. They are not part of the public surface.
-- Usage of the schema lets a role find its objects. The views still need a grant of their own.
GRANT USAGE ON SCHEMA hookwell TO PUBLIC;
--> statement-breakpoint
-- Marks runs as done, or raises an error if any has lost its claim. The claim's random token is the right to do so.
-- The plan settings keep one indexed plan, even if it is made while the table is still small.
CREATE FUNCTION hookwell.finish_runs(token uuid, run_ids bigint[], statuses jsonb) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, pg_temp
SET enable_seqscan = off
SET plan_cache_mode = force_generic_plan
AS $$
DECLARE
  run record;
  finished integer := 0;
BEGIN
  FOR run IN
    UPDATE hookwell_private.runs SET state = 'done', claim = NULL, error = NULL, ended_at = clock_timestamp()
    WHERE id = ANY (run_ids) AND claim = token
    RETURNING id, entity_ref, handler
  LOOP
    finished := finished + 1;
    CONTINUE WHEN run.entity_ref IS NULL;
    INSERT INTO hookwell_private.committed_statuses (entity_ref, handler, status)
    VALUES (run.entity_ref, run.handler, statuses ->> run.id::text)
    ON CONFLICT (entity_ref, handler) DO UPDATE SET status = excluded.status;
  END LOOP;
  IF finished <> cardinality(run_ids) THEN
    RAISE 'The claim on the run was lost (HW001).' USING ERRCODE = 'HW001';
  END IF;
END $$;
--> statement-breakpoint
CREATE FUNCTION hookwell.refuse_commit() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  RAISE 'A handler must not send COMMIT, because its writes commit together with its run (HW002).'
    USING ERRCODE = 'HW002';
END $$;
--> statement-breakpoint
-- Starts a run in a transaction that the app's own client has opened. Hookwell cannot see that client's statements, so
-- Postgres itself refuses an early COMMIT: it runs the query of a WITH HOLD cursor at commit, unless the cursor is closed.
CREATE FUNCTION hookwell.begin_run(session_name text, timeout_ms integer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM set_config('application_name', session_name, true),
    set_config('idle_in_transaction_session_timeout', timeout_ms::text, true);
  -- The app's own limit stays if it is lower.
  IF extract(epoch FROM current_setting('statement_timeout')::interval) * 1000 NOT BETWEEN 1 AND timeout_ms THEN
    PERFORM set_config('statement_timeout', timeout_ms::text, true);
  END IF;
  EXECUTE 'DECLARE hookwell_run CURSOR WITH HOLD FOR SELECT hookwell.refuse_commit()';
END $$;
--> statement-breakpoint
-- Ends what begin_run started. If the cursor is gone, this is no longer the transaction in which the handler began.
CREATE FUNCTION hookwell.end_run(token uuid, run_ids bigint[], statuses jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  guard refcursor := 'hookwell_run';
BEGIN
  IF NOT EXISTS (SELECT FROM pg_catalog.pg_cursors WHERE name = 'hookwell_run') THEN
    RAISE 'The transaction of the run has already ended (HW003).' USING ERRCODE = 'HW003';
  END IF;
  CLOSE guard;
  PERFORM hookwell.finish_runs(token, run_ids, statuses);
END $$;
--> statement-breakpoint
GRANT EXECUTE ON FUNCTION hookwell.finish_runs, hookwell.refuse_commit, hookwell.begin_run, hookwell.end_run TO PUBLIC;
