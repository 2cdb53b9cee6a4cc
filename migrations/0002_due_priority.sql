-- How urgent the work at `due_at` is; 0 is the most urgent. Servers that do not know the column leave it as
-- it is, which can only change the order of the work. A constant default rewrites no rows.
ALTER TABLE games ADD COLUMN due_priority smallint NOT NULL DEFAULT 0;
