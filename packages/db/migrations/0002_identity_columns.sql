-- A column with a constant default is added without rewriting its table.
CREATE TABLE "hookwell_private"."rate_windows" (
	"handler" text PRIMARY KEY NOT NULL,
	"started_at" timestamp with time zone NOT NULL,
	"calls" integer NOT NULL
);--> statement-breakpoint
ALTER TABLE "hookwell_private"."dispatches" ADD COLUMN "entity_scope" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "hookwell_private"."dispatches" ADD COLUMN "entity_ref" bigint;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."entities" ADD COLUMN "tenant" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "hookwell_private"."entities" ADD COLUMN "scope" text DEFAULT '' NOT NULL;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."events" ADD COLUMN "tenant" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "hookwell_private"."events" ADD COLUMN "key_tenant" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "hookwell_private"."events" ADD COLUMN "origin" text DEFAULT 'delivery' NOT NULL;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."inbox" ADD COLUMN "tenant" text DEFAULT '' NOT NULL;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."rejections" ADD COLUMN "tenant" text DEFAULT '' NOT NULL;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."runs" ADD COLUMN "tenant" text DEFAULT '' NOT NULL;--> statement-breakpoint
--> new-step
CREATE OR REPLACE VIEW "hookwell"."entities" AS (
  select source, kind, id, status,
    timestamptz 'epoch' + changed_at_ns / 1000 * interval '1 microsecond' as changed_at, conflict, event_id,
    nullif(tenant, '') as tenant, nullif(scope, '') as scope
  from hookwell_private.entities);--> statement-breakpoint
--> new-step
CREATE OR REPLACE VIEW "hookwell"."events" AS (
  select e.id, e.source, e.key, e.type, e.received_at, e.body,
    case
      when exists (select from hookwell_private.inbox i where i.source = e.source and i.event_id = e.id) then 'pending'
      else (
        select case
          when bool_or(state in ('pending', 'running')) then 'pending'
          when bool_or(state = 'dead') then 'dead'
          else 'done'
        end
        from (
          select distinct on (handler) state from hookwell_private.runs where event_id = e.id order by handler, id desc
        ) latest
      )
    end as state,
    d.ordering, e.duplicates, nullif(e.tenant, '') as tenant, e.origin
  from hookwell_private.events e
  left join hookwell_private.dispatches d on d.event_id = e.id);
