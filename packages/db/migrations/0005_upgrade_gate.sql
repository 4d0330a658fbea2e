CREATE TABLE "hookwell_private"."upgrade_gate" (
	"protocol" integer PRIMARY KEY NOT NULL,
	"opened_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "hookwell_private"."workers" ADD COLUMN "protocol" integer DEFAULT 1 NOT NULL;--> statement-breakpoint
-- The upgrade gate: see src/upgrade-gate.ts. An "old worker" is one of version 0.1.
-- Whoever relies on the gate being closed holds a shared advisory lock, and opening it takes the exclusive one.
GRANT SELECT ON "hookwell_private"."upgrade_gate" TO PUBLIC;--> statement-breakpoint
CREATE FUNCTION "hookwell_private"."begin_new_identities"() RETURNS boolean LANGUAGE plpgsql AS $$
declare
  gate_lock constant bigint := hashtextextended('hookwell upgrade gate', 0);
begin
  if exists (select from hookwell_private.upgrade_gate) then
    return true;
  end if;
  if exists (select from hookwell_private.workers where protocol < 2 and expires_at > clock_timestamp()) then
    perform pg_advisory_xact_lock_shared(gate_lock);
  else
    perform pg_advisory_xact_lock(gate_lock);
    -- An old worker may have registered while this waited for the lock.
    insert into hookwell_private.upgrade_gate (protocol) select 2
    where not exists (select from hookwell_private.workers where protocol < 2 and expires_at > clock_timestamp())
    on conflict do nothing;
  end if;
  return exists (select from hookwell_private.upgrade_gate);
end $$;--> statement-breakpoint
CREATE FUNCTION "hookwell_private"."admit_old_worker"() RETURNS boolean LANGUAGE plpgsql AS $$
begin
  perform pg_advisory_xact_lock_shared(hashtextextended('hookwell upgrade gate', 0));
  if exists (select from hookwell_private.upgrade_gate) then
    -- Version 0.1 treats this code as permanent, and stops.
    raise insufficient_privilege using message = 'This database has tenants or scopes, which Hookwell 0.1 cannot handle.';
  end if;
  return true;
end $$;--> statement-breakpoint
CREATE FUNCTION "hookwell_private"."check_old_worker"() RETURNS trigger LANGUAGE plpgsql AS $$
begin
  perform hookwell_private.admit_old_worker();
  return new;
end $$;--> statement-breakpoint
CREATE TRIGGER "old_lease" BEFORE INSERT ON "hookwell_private"."workers"
FOR EACH ROW WHEN (new.protocol < 2) EXECUTE FUNCTION "hookwell_private"."check_old_worker"();--> statement-breakpoint
-- While the gate is closed, an old worker dispatches as before, but a tenant's event stays in the inbox.
CREATE FUNCTION "hookwell_private"."check_old_dispatch"() RETURNS trigger LANGUAGE plpgsql AS $$
begin
  perform hookwell_private.admit_old_worker();
  return case when old.tenant = '' then old end;
end $$;--> statement-breakpoint
--> new-step
CREATE TRIGGER "old_dispatch" BEFORE DELETE ON "hookwell_private"."inbox"
FOR EACH ROW WHEN (current_setting('hookwell.protocol', true) IS DISTINCT FROM '2')
EXECUTE FUNCTION "hookwell_private"."check_old_dispatch"();--> statement-breakpoint
--> new-step
-- An old worker would run a handler without the tenant and the scope. Its claim is recognised by its text, which is
-- frozen, so that today's claim needs no extra statement to identify itself.
CREATE TRIGGER "old_claim" AFTER UPDATE OF "started_at" ON "hookwell_private"."runs"
FOR EACH ROW WHEN (strpos(current_query(), 'where r.generation = a.generation') > 0)
EXECUTE FUNCTION "hookwell_private"."check_old_worker"();--> statement-breakpoint
--> new-step
-- The triggers leave an old worker idle, but it should exit. It does so only if its first query fails, which reads the
-- list of migrations. So that list becomes a view, which refuses that exact query from a worker and from nobody else.
ALTER TABLE "hookwell_private"."migrations" RENAME TO "migration_steps";--> statement-breakpoint
CREATE VIEW "hookwell_private"."migrations" AS
SELECT * FROM "hookwell_private"."migration_steps"
WHERE CASE
  WHEN current_setting('application_name') = 'hookwell-worker'
    AND current_query() = 'select step from hookwell_private.migrations'
  THEN "hookwell_private"."admit_old_worker"()
  ELSE true
END;--> statement-breakpoint
GRANT SELECT ON "hookwell_private"."migrations" TO PUBLIC;
