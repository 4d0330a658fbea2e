-- Monthly recurring revenue, in each currency's smallest unit, from per-unit prices and before discounts and tax.
select item -> 'price' ->> 'currency' as currency,
  round(sum(
    (item -> 'price' ->> 'unit_amount')::numeric * (item ->> 'quantity')::numeric
      * case item #>> '{price,recurring,interval}' when 'day' then 365 when 'week' then 52 when 'month' then 12 else 1 end
      / (item #>> '{price,recurring,interval_count}')::numeric / 12
  )) as monthly
from hookwell.objects, jsonb_array_elements(object -> 'items' -> 'data') as item
where source = 'billing' and kind = 'subscription' and status in ('active', 'past_due')
group by 1
order by 1;
