import type { Sql } from "postgres";

/**
 * Thirty days of traffic, with bodies of about 1 KB. Six events in ten are status updates, three to a verification, of
 * which one in twenty is stale, and one verification has a hundredth of all events. Three in ten are mail, with one run
 * in thirty dead and one type that stopped early on. The rest are news, whose handler has been paused for six days.
 */
export async function fillDatabase(sql: Sql, events: number): Promise<void> {
  await sql.unsafe(`
    create view made as
    select n, now() - interval '30 days' * (1 - n / ${events}::float8) as at, source,
      case
        when source = 'kyc' then 'verification.status_updated'
        when source = 'news' then 'article.created'
        when n < ${events} / 10 then 'message.queued'
        else (array['message.delivered', 'message.opened', 'message.bounced'])[n % 10 - 5]
      end as type,
      case when n % 100 = 0 then 'hot' when source = 'kyc' then (n / 10 * 2 + n % 10 / 3)::text end as who,
      (array['pending', 'in_review', 'approved'])[n % 10 % 3 + 1] as status,
      n % 30 = 11 as stale
    from generate_series(1, ${events}) n,
      lateral (select case when n % 10 < 6 then 'kyc' when n % 10 < 9 then 'mail' else 'news' end as source) s;

    insert into hookwell_private.events (id, received_at, source, key, type, digest, headers, body)
    select n, at, source, 'evt_' || md5(n::text), type, case when source = 'kyc' then sha256(n::text::bytea) end,
      '{"content-type":"application/json","user-agent":"vendor/1.0","x-myaza-signature-v2":"v1=' || md5(type) || '"}',
      convert_to(format(
        '{"verificationId":"ver_%s","externalUserId":"user_%s","status":"%s","changedAt":"%s","checks":[%s{}]}',
        who, who, status, at, repeat('{"name":"document","score":0.98,"reference":"' || md5(n::text) || '"},', 11)
      ), 'UTF8')
    from made;
    select setval('hookwell_private.events_id_seq', ${events});

    insert into hookwell_private.dispatches
      (event_id, changed_at_ns, ordering, reason, entity_kind, entity_id, status, subject)
    select n, date_part('epoch', at)::bigint * 1000000000 + case when stale then -1e12::bigint else n end,
      case when stale then 'stale' else 'applied' end, case when stale then 'older' else 'newer' end,
      'verification', 'ver_' || who, status, 'user_' || who
    from made where source = 'kyc'
    union all select n, null, null, null, null, null, null, null from made where source <> 'kyc'
    order by 1;

    insert into hookwell_private.entities (source, kind, id, event_id, changed_at_ns, status, version, conflict)
    select 'kyc', 'verification', entity_id, event_id, changed_at_ns, status, 3, event_id % 1000 = 2
    from (
      select distinct on (entity_id) * from hookwell_private.dispatches where entity_id is not null
      order by entity_id, changed_at_ns desc
    ) winners order by event_id;

    insert into hookwell_private.handlers (name, source, patterns, entity_kind, paused) values
      ('update-customer', 'kyc', '{}', 'verification', false), ('record-check', 'kyc', '{*}', null, false),
      ('mail-to-app', 'mail', '{message.*}', null, false), ('index-news', 'news', '{*}', null, true);

    insert into hookwell_private.runs (event_id, handler, entity_ref, entity_version, state, attempts, due_at, ended_at, error)
    select n, h.name, e.ref, e.version, state, 1, at, case when state <> 'pending' then at end,
      case when state = 'dead' then 'The app answered ' || 500 + n % 4 || ' for msg_' || n end
    from made join hookwell_private.handlers h using (source)
    left join hookwell_private.entities e on h.entity_kind is not null and e.id = 'ver_' || who,
      lateral (select case
        when made.source = 'mail' and n % 100 = 7 then 'dead'
        when made.source = 'news' and n > ${events} * 0.8 then 'pending'
        else 'done'
      end as state) s
    order by n;

    insert into hookwell_private.delivery_counts
    select date_trunc('minute', now()) - n * interval '1 minute', source, 8 + n % 5, n % 2, n % 7 / 6
    from generate_series(0, 30 * 24 * 60) n, unnest(array['kyc', 'mail', 'news']) source;

    insert into hookwell_private.rejections (received_at, source, code, detail, retryable, bytes, method, query, headers, body)
    select received_at, 'kyc', 'signature_mismatch', 'No signature matches.', true, 1200, 'POST', '',
      '{"x-myaza-signature-v2":"t=1,v1=00"}', body
    from hookwell_private.events order by id desc limit 10000;

    insert into hookwell_private.audit (action, state, total, done, request)
    select 'pause', 'done', 1, 1, '{"handler":"index-news"}' from generate_series(1, 1000);
    drop view made`);
  // As autovacuum would have done by now.
  await sql`vacuum analyze`;
}
