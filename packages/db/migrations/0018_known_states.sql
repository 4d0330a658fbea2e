-- Each check is added at once, and the stored rows are read afterwards, under a lock that blocks no query.
ALTER TABLE "hookwell_private"."audit" ADD CONSTRAINT "audit_known_state" CHECK (state = any ('{running,done,interrupted}'::text[])) NOT VALID;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."dispatches" ADD CONSTRAINT "dispatches_known_ordering" CHECK (ordering = any ('{applied,stale,unordered}'::text[])) NOT VALID;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."rejections" ADD CONSTRAINT "rejections_known_retry_state" CHECK (retry_state = any ('{requested,checking,accepted,duplicate,refused}'::text[])) NOT VALID;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."refresh_checks" ADD CONSTRAINT "refresh_checks_known_outcome" CHECK (outcome = any ('{refreshed,unchanged,overtaken,outdated,failed}'::text[])) NOT VALID;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."runs" ADD CONSTRAINT "runs_known_state" CHECK (state = any ('{pending,running,done,superseded,dead,cancelled}'::text[])) NOT VALID;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."audit" VALIDATE CONSTRAINT "audit_known_state";--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."dispatches" VALIDATE CONSTRAINT "dispatches_known_ordering";--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."rejections" VALIDATE CONSTRAINT "rejections_known_retry_state";--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."refresh_checks" VALIDATE CONSTRAINT "refresh_checks_known_outcome";--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."runs" VALIDATE CONSTRAINT "runs_known_state";
