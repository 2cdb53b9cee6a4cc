-- Which feature consumes which messages. Each server renews the rows of the consumers that it runs.
CREATE TABLE subscriptions (
    topic        text        NOT NULL,
    consumer     text        NOT NULL,
    checked_at   timestamptz NOT NULL DEFAULT now(),
    unserved_for interval    NOT NULL DEFAULT '0',  -- how long servers have run, but none with this consumer
    PRIMARY KEY (topic, consumer)
);

-- A copy of each message of the outbox for each of its consumers, until that one has handled it.
CREATE TABLE consumer_queues (
    id         bigint      NOT NULL,  -- as in the outbox
    created_at timestamptz NOT NULL,
    retry_at   timestamptz NOT NULL DEFAULT '-infinity',
    failures   integer     NOT NULL DEFAULT 0,
    consumer   text        NOT NULL,
    topic      text        NOT NULL,
    body       text        NOT NULL,
    PRIMARY KEY (consumer, id)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);

-- A receiver that has asked for a pause, or answered 410 Gone.
CREATE TABLE webhook_pauses (
    url_hash bytea       PRIMARY KEY,
    until    timestamptz NOT NULL
);

-- A token has the epoch of its account at the time it was issued. Revoking them all is then one small write.
ALTER TABLE accounts
    ADD COLUMN first_valid_epoch integer NOT NULL DEFAULT 0,
    ADD COLUMN kept_jwt_hash     bytea;  -- the one JWT that `not_before` does not refuse
ALTER TABLE guest_tokens ADD COLUMN token_epoch integer NOT NULL DEFAULT 0;
ALTER TABLE tokens ADD COLUMN token_epoch integer NOT NULL DEFAULT 0;
CREATE INDEX link_codes_by_account ON link_codes (account_id);

ALTER TABLE games ADD COLUMN turn_changed_at timestamptz NOT NULL DEFAULT now();

ALTER TABLE account_seats ADD COLUMN created_at timestamptz NOT NULL DEFAULT now();  -- the game's
UPDATE account_seats SET created_at = games.created_at FROM games WHERE id = game_id;
CREATE INDEX account_seats_by_age ON account_seats (account_id, created_at, game_id);
CREATE INDEX account_seats_running ON account_seats (account_id, game_id) WHERE ended_at IS NULL AND NOT has_left;

-- The invitations of the last day. Each takes its recipient's next number, so two at once cannot both pass a limit.
CREATE TABLE invitations (
    account_id      uuid        NOT NULL,
    number          bigint      NOT NULL,
    at              timestamptz NOT NULL DEFAULT now(),
    game_id         uuid        NOT NULL,
    from_account_id uuid,  -- null once that is erased
    PRIMARY KEY (account_id, number)
);
CREATE INDEX invitations_by_sender ON invitations (from_account_id, account_id, number);
CREATE INDEX invitations_by_age ON invitations (at);

ALTER TABLE match_tickets
    ADD COLUMN called_at     timestamptz NOT NULL DEFAULT now(),
    ADD COLUMN waiting_until timestamptz NOT NULL DEFAULT '-infinity',  -- moved on while a wait is open
    ADD COLUMN token_epoch   integer,  -- the account's, when it began to search
    ADD COLUMN is_alone      boolean     NOT NULL DEFAULT false;  -- it was seated with bots only
ALTER TABLE rated_pairs ADD COLUMN game_id uuid;

-- One row for each time that an account left, or was absent from, a game that was then void.
CREATE TABLE void_games (
    account_id uuid        NOT NULL,
    game_id    uuid        NOT NULL,
    at         timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (account_id, game_id)
);

DROP INDEX results_by_player;
CREATE INDEX results_by_player ON results (player_id, game_number, seat);

-- An account whose results are being moved to a random id, a batch at a time.
CREATE TABLE results_being_erased (
    account_id uuid PRIMARY KEY,
    player_id  uuid NOT NULL DEFAULT gen_random_uuid()
);

-- For each of an account's first three opponents, the number of the game in which it first met them.
ALTER TABLE ratings ADD COLUMN first_meetings bigint[] NOT NULL DEFAULT '{}';
UPDATE ratings SET first_meetings = numbers[:3] FROM (
    SELECT player_id, variant, array_agg(number ORDER BY number) AS numbers FROM (
        SELECT own.player_id, own.variant, min(game_number) AS number
        FROM results own JOIN results other USING (game_number) WHERE own.seat <> other.seat
        GROUP BY own.player_id, own.variant, other.player_id) AS meetings
    GROUP BY player_id, variant) AS found
WHERE account_id = player_id AND ratings.variant = found.variant;
DROP INDEX ratings_on_the_leaderboard;
CREATE INDEX ratings_on_the_leaderboard ON ratings (variant, rating, account_id)
    WHERE games >= 5 AND cardinality(first_meetings) >= 3;
