CREATE TABLE "hookwell_private"."tenant_spellings" (
	"source" text NOT NULL,
	"form" text NOT NULL,
	"seniority" integer NOT NULL,
	"tenant" text NOT NULL,
	CONSTRAINT "tenant_spellings_source_form_seniority_pk" PRIMARY KEY("source","form","seniority")
);
--> statement-breakpoint
-- Every spelling that has keys stays a tenant. The forms are those of `formsOf`, and the oldest spelling comes first.
INSERT INTO "hookwell_private"."tenant_spellings" ("source", "form", "seniority", "tenant")
WITH stored AS (
  SELECT source, key_tenant AS tenant, min(id) AS first_id FROM "hookwell_private"."events"
  WHERE key_tenant <> '' GROUP BY 1, 2
), spelled AS (
  SELECT *, CASE WHEN digits ~ '^[0-9a-f]{32}$' THEN digits ELSE rtrim(id, '.') END AS text_form
  FROM stored, lower(tenant COLLATE "C") AS id, replace(regexp_replace(rtrim(id, '.'), '^urn:uuid:', ''), '-', '') AS digits
), numbers AS (
  SELECT source, tenant, trunc(number)::text AS form
  FROM spelled, replace(id, '_', '') AS literal, unnest(ARRAY[
    substring(literal FROM '^-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e-?[0-9]{1,2})?$')::numeric,
    substring(id FROM '^-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e-?[0-9]{1,2})?')::numeric,
    substring(id FROM '^-?[0-9]+')::numeric,
    ('x' || lpad(substring(id FROM '^0x0*([0-9a-f]{1,15})'), 16, '0'))::bit(64)::bigint
  ]) AS number
  WHERE number = trunc(number)
), listed AS (
  SELECT source, form, tenant, form = text_form AS is_text,
    row_number() OVER (PARTITION BY source, form ORDER BY first_id) AS seniority
  FROM (SELECT source, tenant, text_form AS form FROM spelled UNION SELECT * FROM numbers) AS forms
  JOIN spelled USING (source, tenant)
)
SELECT source, form, seniority, tenant FROM listed WHERE is_text OR seniority <= 4;
