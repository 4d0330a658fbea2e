create table subscriptions (
  id text primary key,
  customer text not null,
  status text not null
);
