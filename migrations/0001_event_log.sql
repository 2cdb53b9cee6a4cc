-- The only truth about a game. `format` says how to read `body`.
CREATE TABLE events (
    game_id uuid        NOT NULL,
    at      timestamptz NOT NULL,
    version integer     NOT NULL,
    format  smallint    NOT NULL,
    body    json        NOT NULL,
    sent    text,  -- a person's move as they sent it, to recognise its retry
    PRIMARY KEY (game_id, version)
);

CREATE FUNCTION refuse_to_rewrite_history() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'events are never updated';
END
$$;

CREATE TRIGGER events_are_never_updated BEFORE UPDATE ON events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_to_rewrite_history();

-- A token stands for the stay in `seat` that began at version `since`.
CREATE TABLE tokens (
    game_id uuid     NOT NULL,
    since   integer  NOT NULL,
    seat    smallint NOT NULL,
    hash    bytea    NOT NULL,
    PRIMARY KEY (game_id, hash)
);

CREATE TABLE idempotency_keys (
    hash       bytea       PRIMARY KEY,
    request    bytea       NOT NULL,
    salt       bytea       NOT NULL,
    game_id    uuid        NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX idempotency_keys_by_age ON idempotency_keys (created_at);

-- The rest is derived from the events, so nothing refers to it: `thirty-one rebuild` remakes it.

-- Room on each page, and no index on a column that a move changes, keep a move's update in place.
CREATE TABLE games (
    id         uuid        PRIMARY KEY,
    created_at timestamptz NOT NULL,
    ended_at   timestamptz,
    due_at     timestamptz,  -- never later than the next clock, expiry or bot's turn
    version    integer     NOT NULL,
    in_lobby   boolean     NOT NULL,
    variant    text        NOT NULL,
    invite     text,
    state      bytea       NOT NULL
) WITH (fillfactor = 70, toast_tuple_target = 8160);
CREATE UNIQUE INDEX games_by_invite ON games (invite) WHERE invite IS NOT NULL;
CREATE INDEX games_due ON games (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX games_ended ON games (ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX games_in_lobby ON games (created_at, id) WHERE in_lobby;
CREATE INDEX games_in_lobby_by_variant ON games (variant, created_at, id) WHERE in_lobby;

CREATE TABLE checkpoints (
    game_id uuid    NOT NULL,
    version integer NOT NULL,
    state   bytea   NOT NULL,
    PRIMARY KEY (game_id, version)
);
