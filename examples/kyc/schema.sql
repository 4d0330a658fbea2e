create table customers (id text primary key);

-- The app inserts a row for each check that it starts. The row outlives its customer, so that late events find it.
create table checks (
  id text primary key,
  customer_id text references customers on delete set null,
  status text,
  confirmed boolean not null default false,
  started_at timestamptz not null default now()
);

-- A customer's newest check that has a status decides.
create view customer_statuses as
select distinct on (customer_id) customer_id, status, status = 'approved' and confirmed as payouts_allowed
from checks
where customer_id is not null and status is not null
order by customer_id, started_at desc;
