create table customers (id text primary key, verification_id text not null unique, kyc_status text);
create table payouts (
  id serial primary key,
  customer_id text not null references customers,
  cents integer not null,
  released boolean not null default false
);
