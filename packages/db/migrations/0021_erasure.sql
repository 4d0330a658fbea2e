CREATE TABLE "hookwell_private"."erased_keys" (
	"hash" uuid PRIMARY KEY NOT NULL,
	"event_id" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "hookwell_private"."erasures" (
	"hash" uuid PRIMARY KEY NOT NULL,
	"erased_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "hookwell_private"."shared_errors" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "hookwell_private"."shared_errors_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"failed_at" timestamp with time zone NOT NULL,
	"handler" text NOT NULL,
	"event_ids" bigint[] NOT NULL
);
--> statement-breakpoint
CREATE INDEX "erased_keys_event" ON "hookwell_private"."erased_keys" USING btree ("event_id");--> statement-breakpoint
CREATE INDEX "shared_errors_events" ON "hookwell_private"."shared_errors" USING gin ("event_ids");--> statement-breakpoint
-- For the steps below, which drop them again. They follow keyed-hash.ts and personal-text.ts.
CREATE FUNCTION hookwell_private.keyed_hash(VARIADIC parts text[]) RETURNS uuid LANGUAGE sql STABLE AS $$
  SELECT left(encode(sha256(convert_to(array_to_json(id::text || parts)::text, 'UTF8')), 'hex'), 32)::uuid
  FROM hookwell_private.installation
$$;--> statement-breakpoint
CREATE FUNCTION hookwell_private.looks_personal(id text) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
  SELECT id COLLATE "C" ~ '[^\w:./|=#-]|^(\d-?){10,15}$|^wamid\.'
$$;--> statement-breakpoint
CREATE FUNCTION hookwell_private.with_keyed_filters(request jsonb) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT jsonb_object_agg(key, CASE
    WHEN key = 'subject' THEN to_jsonb('keyed:' || hookwell_private.keyed_hash('subject', substr(value #>> '{}', 8)))
    WHEN key IN ('key', 'entity') AND hookwell_private.looks_personal(value #>> '{}')
      THEN to_jsonb('keyed:' || hookwell_private.keyed_hash('filter', value #>> '{}'))
    ELSE value END)
  FROM jsonb_each(request)
$$;--> statement-breakpoint
--> new-step
ALTER TABLE "hookwell_private"."dispatches" ADD COLUMN "subject_hashes" uuid[],
	ADD COLUMN "erased" boolean DEFAULT false NOT NULL;--> statement-breakpoint
--> new-step
-- A reindex does this too, but only for the events that still have a body.
UPDATE "hookwell_private"."dispatches" d SET "subject" = normal
FROM (
	SELECT event_id, coalesce(
		lower(substring(subject FROM '^\s*([^\s<>@]+@[^\s<>@]+)\s*$')),
		lower(substring(subject FROM '<\s*([^\s<>@]+@[^\s<>@]+)\s*>\s*$')),
		translate(substring(subject FROM '^\s*(\+\d[\d ().-]{5,})$'), ' ().-', '')
	) AS normal
	FROM "hookwell_private"."dispatches" WHERE subject COLLATE "C" ~ '^\s*\+.*\D|@' AND subject COLLATE "C" !~ '^[a-z\d._+@-]+@[a-z\d.-]+$'
) spelt WHERE d.event_id = spelt.event_id AND d.subject <> normal;--> statement-breakpoint
-- An address or a number is also stored as its hash. The reindex does that for the events that have a body.
UPDATE "hookwell_private"."dispatches" d
SET "subject_hashes" = ARRAY[hookwell_private.keyed_hash('subject', encode(sha256(convert_to(d.subject, 'UTF8')), 'hex'))]
FROM "hookwell_private"."events" e
WHERE d.subject COLLATE "C" ~ '^[^\s<>@]+@[^\s<>@]+$|^\+\d{6,}$' AND e.id = d.event_id AND e.body IS NULL;--> statement-breakpoint
--> new-step
-- The runs of a batch that failed together have an entry with the same time. A failure that used no attempt has no
-- entry, and is known by the time at which the batch started.
INSERT INTO "hookwell_private"."shared_errors" ("failed_at", "handler", "event_ids")
SELECT at, handler, array_agg(event_id) FROM (
	SELECT (failure->>'at')::timestamptz AS at, handler, event_id
	FROM "hookwell_private"."runs", jsonb_array_elements(failures) failure WHERE failures IS NOT NULL
	UNION
	SELECT started_at, handler, event_id FROM "hookwell_private"."runs"
	WHERE error IS NOT NULL AND started_at IS NOT NULL AND error IS DISTINCT FROM failures -> -1 ->> 'error'
) failed GROUP BY at, handler HAVING count(*) > 1;--> statement-breakpoint
-- A run whose event was erased or pruned has lost its entries, and the others still quote it. It may have been in any
-- batch that failed during its life. If it was erased, it may also have been the only other run of its last batch.
WITH emptied AS (
	SELECT r.handler, r.state, r.created_at, r.started_at, r.ended_at
	FROM "hookwell_private"."runs" r JOIN "hookwell_private"."events" e ON e.id = r.event_id
	WHERE e.body IS NULL AND r.started_at IS NOT NULL
		AND r.handler IN (SELECT handler FROM "hookwell_private"."runs" WHERE error IS NOT NULL OR failures IS NOT NULL)
), moments AS (
	SELECT id, at, max(ended_at) OVER (PARTITION BY handler ORDER BY at) AS last_end FROM (
		SELECT NULL::bigint AS id, handler, created_at AS at, ended_at FROM emptied
		UNION ALL SELECT id, handler, failed_at, NULL FROM "hookwell_private"."shared_errors"
	) timeline
), outlived AS (
	DELETE FROM "hookwell_private"."shared_errors" WHERE id IN (SELECT id FROM moments WHERE last_end >= at) RETURNING *
), quoting AS (
	SELECT handler, event_id, array_agg(at) AS times FROM (
		SELECT handler, unnest(event_ids) AS event_id, failed_at AS at FROM outlived
		UNION ALL
		SELECT handler, event_id, (failures -> -1 ->> 'at')::timestamptz FROM "hookwell_private"."runs"
		WHERE error IS NOT NULL AND (handler, started_at) IN (SELECT handler, started_at FROM emptied WHERE state = 'cancelled')
	) failed GROUP BY 1, 2
), rewritten AS (
	SELECT r.id, (
		SELECT jsonb_agg(CASE WHEN (failure->>'at')::timestamptz = ANY (times) THEN failure || removed ELSE failure END ORDER BY place)
		FROM jsonb_array_elements(r.failures) WITH ORDINALITY entries (failure, place)
	) AS failures, removed
	FROM quoting JOIN "hookwell_private"."runs" r USING (handler, event_id),
		jsonb_build_object('error', 'The message of this failed batch was removed, because it may have quoted an event that is now erased or pruned.') removed
)
UPDATE "hookwell_private"."runs" r
SET "failures" = rewritten.failures, "error" = CASE WHEN r.error IS NOT NULL THEN coalesce(rewritten.failures -> -1, removed) ->> 'error' END
FROM rewritten WHERE r.id = rewritten.id;--> statement-breakpoint
--> new-step
UPDATE "hookwell_private"."rejections"
SET "detail" = 'A retry recovered this delivery. Its events have the headers and the body.', "query" = '', "headers" = '{}',
	"bytes" = 0, "encryption_key" = NULL
WHERE "retry_state" IN ('accepted', 'duplicate');--> statement-breakpoint
--> new-step
-- Earlier erasures now keep their people from coming back too. Their records have the subject's plain SHA-256.
INSERT INTO "hookwell_private"."erasures" ("hash", "erased_at")
SELECT hookwell_private.keyed_hash(
	'erased subject', coalesce(request->>'tenant', CASE WHEN request ? 'allTenants' THEN '*' ELSE '' END),
	hookwell_private.keyed_hash('subject', substr(request->>'subject', 8))::text
), max(started_at)
FROM "hookwell_private"."audit" WHERE action = 'erase' AND request ? 'subject' GROUP BY 1;--> statement-breakpoint
-- Those erasures left entities' names readable. An entity that has nothing else left now loses a personal one.
WITH erased_subjects AS (
	SELECT substr(request->>'subject', 8) AS digest FROM "hookwell_private"."audit" WHERE action = 'erase'
), emptied AS (
	SELECT e.source, e.tenant, d.entity_kind AS kind, d.entity_scope AS scope, d.entity_id AS id,
		hookwell_private.keyed_hash('entity', e.source, e.tenant, d.entity_kind, d.entity_scope, d.entity_id) AS hash
	FROM "hookwell_private"."dispatches" d JOIN "hookwell_private"."events" e ON e.id = d.event_id
	WHERE EXISTS (TABLE erased_subjects) AND d.entity_id IS NOT NULL AND d.subject IS NULL AND d.status IS NULL AND e.body IS NULL
		AND (
			hookwell_private.looks_personal(d.entity_id) OR hookwell_private.looks_personal(d.entity_scope)
			OR encode(sha256(convert_to(d.entity_id, 'UTF8')), 'hex') IN (TABLE erased_subjects)
		)
		AND NOT EXISTS (
			SELECT FROM "hookwell_private"."dispatches" other JOIN "hookwell_private"."events" its ON its.id = other.event_id
			WHERE (other.entity_id, other.entity_kind, other.entity_scope) = (d.entity_id, d.entity_kind, d.entity_scope)
				AND (its.source, its.tenant) = (e.source, e.tenant)
				AND (other.subject IS NOT NULL OR other.status IS NOT NULL OR its.body IS NOT NULL)
		)
	GROUP BY 1, 2, 3, 4, 5
), renamed AS (
	UPDATE "hookwell_private"."entities" n SET "id" = 'erased:' || hash, "scope" = '' FROM emptied
	WHERE (n.id, n.kind, n.source, n.tenant, n.scope) = (emptied.id, emptied.kind, emptied.source, emptied.tenant, emptied.scope)
)
UPDATE "hookwell_private"."dispatches" d SET "entity_id" = 'erased:' || hash, "entity_scope" = '', "erased" = true
FROM emptied, "hookwell_private"."events" e
WHERE (d.entity_id, d.entity_kind, d.entity_scope) = (emptied.id, emptied.kind, emptied.scope)
	AND e.id = d.event_id AND (e.source, e.tenant) = (emptied.source, emptied.tenant);--> statement-breakpoint
UPDATE "hookwell_private"."audit" SET "request" = hookwell_private.with_keyed_filters(request)
WHERE request ?| '{subject,key,entity}';--> statement-breakpoint
UPDATE "hookwell_private"."previews"
SET "request" = coalesce(hookwell_private.with_keyed_filters(request), request),
	"input_digest" = hookwell_private.keyed_hash('input', input_digest);--> statement-breakpoint
-- An erasure now has a list of subjects.
UPDATE "hookwell_private"."previews"
SET "content" = jsonb_set(content::jsonb, '{terms,person,subjects}', jsonb_build_array(content::jsonb #> '{terms,person,subject}'))
	#- '{terms,person,subject}'
WHERE action = 'erase' AND strpos(content, '"person":{') > 0 AND content !~ '\\u(0000|d[89a-f])';--> statement-breakpoint
DELETE FROM "hookwell_private"."previews" WHERE action = 'erase' AND strpos(content, '"subjects": [') = 0;--> statement-breakpoint
DROP FUNCTION hookwell_private.with_keyed_filters, hookwell_private.looks_personal, hookwell_private.keyed_hash;--> statement-breakpoint
--> new-step
CREATE INDEX CONCURRENTLY "audit_naming" ON "hookwell_private"."audit" USING btree ("id") WHERE request ?| '{subject,key,entity,tenant}';--> statement-breakpoint
CREATE INDEX CONCURRENTLY "dispatches_subject_hashes" ON "hookwell_private"."dispatches" USING gin ("subject_hashes") WHERE subject_hashes is not null;--> statement-breakpoint
CREATE INDEX CONCURRENTLY "dispatches_unknown_tenant" ON "hookwell_private"."dispatches" USING btree ("event_id") WHERE reason = 'tenant_threw';--> statement-breakpoint
--> new-step
--> requires ingest format 3, and can wait
-- The personal keys that earlier erasures left. An older ingest would take a retry of such an event for a new one.
WITH hidden AS (
	SELECT e.id, left(encode(sha256(convert_to(
		array_to_json(ARRAY[secret.id::text, 'key', e.source, e.key_tenant, e.key])::text, 'UTF8'
	)), 'hex'), 32)::uuid AS hash
	FROM "hookwell_private"."events" e JOIN "hookwell_private"."dispatches" d ON d.event_id = e.id,
		"hookwell_private"."installation" secret
	WHERE EXISTS (SELECT FROM "hookwell_private"."erasures") AND e.body IS NULL AND d.subject IS NULL AND d.status IS NULL
		AND e.key COLLATE "C" ~ '[^\w:./|=#-]|^(\d-?){10,15}$|^wamid\.'
), noted AS (
	INSERT INTO "hookwell_private"."erased_keys" ("hash", "event_id") SELECT hash, id FROM hidden ON CONFLICT DO NOTHING
), won AS (
	UPDATE "hookwell_private"."entities" n SET "event_key" = 'erased:' || hash FROM hidden WHERE n.event_id = hidden.id
)
UPDATE "hookwell_private"."events" e SET "key" = 'erased:' || hash FROM hidden WHERE e.id = hidden.id;
