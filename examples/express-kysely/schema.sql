create table verifications (id text primary key, status text);
create table status_changes (id serial primary key, verification_id text not null, status text);
