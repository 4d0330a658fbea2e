-- Drizzle's schema cannot state storage settings.
-- Every row of the inbox dies within moments, so it is vacuumed by count and not by share. Truncating its empty end
-- would take a lock that stalls ingest.
ALTER TABLE "hookwell_private"."inbox" SET (
  autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 10000, vacuum_truncate = false
);--> statement-breakpoint
-- Finished runs leave dead entries at the head of the pending index, where the sweep reads.
ALTER TABLE "hookwell_private"."runs" SET (autovacuum_vacuum_scale_factor = 0.02);--> statement-breakpoint
-- Room on each page lets an entity advance without new index entries.
ALTER TABLE "hookwell_private"."entities" SET (fillfactor = 80);
