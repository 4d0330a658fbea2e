create table customers (
  id text primary key,
  verification_id text not null unique,
  kyc_status text,
  payouts_allowed boolean not null default false
);
