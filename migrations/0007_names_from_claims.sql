-- A provider's `name` claim may have been an email address. Such accounts get a default name.
WITH renamed AS (
    SELECT id, 'Player ' || 1000 + floor(random() * 9000) AS name
    FROM accounts WHERE subject IS NOT NULL AND name LIKE '%@%')
UPDATE accounts SET name = renamed.name, folded_name = lower(renamed.name)
FROM renamed WHERE accounts.id = renamed.id;

-- So do their seats, also if the account has been renamed since. A seat's name is in the event that began it.
SET LOCAL thirty_one.erasing_names = on;
DO $$
DECLARE
    seat record;
BEGIN
    FOR seat IN
        SELECT * FROM (
            SELECT s.game_id, to_json(a.name)::text AS new_name,
                   coalesce(body -> 'name', body -> 'seats' -> s.seat::int -> 'name')::text AS old_name
            FROM accounts a JOIN account_seats s ON s.account_id = a.id
                            JOIN events e ON e.game_id = s.game_id AND e.version = s.since
            WHERE a.subject IS NOT NULL) AS named
        WHERE old_name LIKE '%@%'
    LOOP
        -- The stored states have names too. One that cannot be read makes its next reader replay the log.
        UPDATE games SET state = '\x00'::bytea || uuid_send(gen_random_uuid()), revision = revision + 1
        WHERE id = seat.game_id;
        UPDATE checkpoints SET state = '\x00' WHERE game_id = seat.game_id;
        UPDATE events SET body = replace(body::text, '"name":' || seat.old_name, '"name":' || seat.new_name)::json
        WHERE game_id = seat.game_id AND strpos(body::text, seat.old_name) > 0;
    END LOOP;
END
$$;
SET LOCAL thirty_one.erasing_names = off;
