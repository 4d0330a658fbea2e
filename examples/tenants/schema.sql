create table customers (id text primary key, toden_secret text not null, toden_old_secret text, toden_api_key text);
create table verifications (
  customer_id text not null references customers on delete cascade,
  id text not null,
  status text,
  primary key (customer_id, id)
);
