create table subscriptions (
  id text primary key,
  customer text not null,
  status text not null,
  cancel_at_period_end boolean not null
);
