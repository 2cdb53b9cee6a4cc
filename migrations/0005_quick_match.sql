CREATE TABLE match_tickets (
    account_id        uuid        PRIMARY KEY,
    game_id           uuid,  -- null while it is searching
    created_at        timestamptz NOT NULL DEFAULT now(),
    expires_at        timestamptz NOT NULL,  -- only while it is searching. No index, as every call moves it
    rating            integer     NOT NULL,
    seats             smallint    NOT NULL,
    points_to_win     smallint,
    bot_after_seconds smallint,
    variant           text        NOT NULL
) WITH (fillfactor = 70, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);
CREATE INDEX match_tickets_by_game ON match_tickets (game_id);

-- When any process may next look for matches. There is always exactly one row.
CREATE TABLE match_lease (
    only_row boolean     PRIMARY KEY DEFAULT true CHECK (only_row),
    free_at  timestamptz NOT NULL
);
INSERT INTO match_lease (free_at) VALUES ('-infinity');

-- Each two accounts that were seated in a rated game in the last day, the lower id first.
CREATE TABLE rated_pairs (
    one   uuid        NOT NULL,
    other uuid        NOT NULL,
    at    timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX rated_pairs_by_one ON rated_pairs (one, other);
CREATE INDEX rated_pairs_by_other ON rated_pairs (other);
CREATE INDEX rated_pairs_by_age ON rated_pairs (at);

-- The only truth about ratings: how each rated game ended. It stays when the game is pruned.
CREATE TABLE results (
    game_number bigint   NOT NULL,  -- the order in which the games were rated
    player_id   uuid     NOT NULL,  -- the account's id; once that is erased, a random one
    seat        smallint NOT NULL,
    place       smallint NOT NULL,
    erased      boolean  NOT NULL,
    variant     text     NOT NULL,
    PRIMARY KEY (game_number, seat)
);
CREATE INDEX results_by_player ON results (player_id) WHERE NOT erased;

-- Derived from `results`: `thirty-one rebuild` remakes it.
CREATE TABLE ratings (
    account_id uuid             NOT NULL,
    mu         double precision NOT NULL,
    sigma      double precision NOT NULL,
    rating     integer          NOT NULL,
    games      integer          NOT NULL,
    wins       integer          NOT NULL,
    variant    text             NOT NULL,
    PRIMARY KEY (account_id, variant)
);
CREATE INDEX ratings_on_the_leaderboard ON ratings (variant, rating, account_id) WHERE games >= 5;

ALTER TABLE account_seats ADD COLUMN rating_change smallint;
