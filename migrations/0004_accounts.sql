-- Servers that know nothing of accounts leave all of this alone. No statement here rewrites a table.

CREATE TABLE accounts (
    id          uuid        PRIMARY KEY,
    created_at  timestamptz NOT NULL DEFAULT now(),
    name        text        NOT NULL,
    folded_name text        NOT NULL COLLATE "C",  -- for searching in any letter case
    issuer      text,  -- a guest has no issuer and no subject
    subject     text,
    not_before  timestamptz,  -- JWTs issued until then belong to an earlier account, which was erased
    token_epoch integer     NOT NULL DEFAULT 0,  -- goes up whenever any of its tokens stop working
    banned      boolean     NOT NULL DEFAULT false,
    erased      boolean     NOT NULL DEFAULT false,  -- the row goes once its games have been cleaned up
    cleanup_at  timestamptz  -- when a background job is to finish its ban or erasure
);
CREATE UNIQUE INDEX accounts_by_subject ON accounts (subject, issuer) WHERE subject IS NOT NULL;
CREATE INDEX accounts_by_name ON accounts (folded_name);
CREATE INDEX accounts_by_age ON accounts (created_at, id);
CREATE INDEX accounts_to_clean_up ON accounts (cleanup_at) WHERE cleanup_at IS NOT NULL;

CREATE TABLE guest_tokens (
    hash       bytea PRIMARY KEY,
    account_id uuid  NOT NULL
);
CREATE INDEX guest_tokens_by_account ON guest_tokens (account_id);

CREATE TABLE link_codes (
    hash       bytea       PRIMARY KEY,
    account_id uuid        NOT NULL,
    expires_at timestamptz NOT NULL
);

-- All that is kept of an erased account that signed in with the provider.
CREATE TABLE erased_subjects (
    hash      bytea       PRIMARY KEY,  -- an HMAC of the issuer and subject, with the key below
    erased_at timestamptz NOT NULL,
    banned    boolean     NOT NULL
);
CREATE TABLE erasure_key (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    key      bytea   NOT NULL
);
INSERT INTO erasure_key (key) VALUES (uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()));

-- The sign-in provider's public keys. All servers share them, and one limit on fetching them.
CREATE TABLE provider_keys (
    source         text        PRIMARY KEY,  -- the issuer, or the address of its keys
    keys           text        NOT NULL DEFAULT '[]',
    fetched_at     timestamptz NOT NULL DEFAULT '-infinity',
    next_fetch_at  timestamptz NOT NULL DEFAULT '-infinity',
    fetching_until timestamptz NOT NULL DEFAULT '-infinity',
    failed         boolean     NOT NULL DEFAULT false
);

-- One row for each time that an account sat down. `seat` and `since` mean the same as in `tokens`.
CREATE TABLE account_seats (
    game_id    uuid     NOT NULL,
    account_id uuid     NOT NULL,
    ended_at   timestamptz,  -- the game's
    since      integer  NOT NULL,
    seat       smallint NOT NULL,
    has_left   boolean  NOT NULL DEFAULT false,
    declined   boolean  NOT NULL DEFAULT false,  -- it never sat down, but a `left` event has its name
    PRIMARY KEY (game_id, seat, since)
);
CREATE INDEX account_seats_by_account ON account_seats (account_id, ended_at, game_id);

-- What one feature tells the others, written in the same commit as the change that it is about.
CREATE TABLE outbox (
    id         bigint      GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    created_at timestamptz NOT NULL DEFAULT now(),
    topic      text        NOT NULL,
    body       text        NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);

CREATE TABLE notifications (
    id              bigint      PRIMARY KEY,  -- microseconds since 1970; each is above all before it
    account_id      uuid        NOT NULL,
    game_id         uuid        NOT NULL,
    at              timestamptz NOT NULL,
    deadline        timestamptz,
    from_account_id uuid,
    from_game_id    uuid,
    kind            text        NOT NULL,
    invite          text
);
CREATE INDEX notifications_by_account ON notifications (account_id, id);
CREATE INDEX notifications_by_sender ON notifications (from_account_id) WHERE from_account_id IS NOT NULL;

-- The webhooks that have not been delivered yet.
CREATE TABLE webhooks (
    id         uuid        PRIMARY KEY DEFAULT gen_random_uuid(),
    queued_at  timestamptz NOT NULL DEFAULT now(),
    due_at     timestamptz DEFAULT now(),  -- null once it has been given up
    account_id uuid,  -- whose notification it is
    attempts   integer     NOT NULL DEFAULT 0,
    body       text        NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);
CREATE INDEX webhooks_due ON webhooks (due_at);
CREATE INDEX webhooks_by_account ON webhooks (account_id) WHERE account_id IS NOT NULL;

-- A key that made or linked a guest belongs to no game.
ALTER TABLE idempotency_keys ALTER COLUMN game_id DROP NOT NULL;

-- Erasing a name is the one change that an event may undergo, and its transaction has to say so.
CREATE OR REPLACE FUNCTION refuse_to_rewrite_history() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF current_setting('thirty_one.erasing_names', true) = 'on' THEN
        RETURN NULL;
    END IF;
    RAISE EXCEPTION 'events are never updated';
END
$$;

-- This is the only statement whose time grows with the number of games, so it may have been run beforehand.
CREATE INDEX IF NOT EXISTS games_by_age ON games (created_at, id);

-- `revision` goes up when something other than an event changes who may play or what is shown.
ALTER TABLE games ADD COLUMN revision integer NOT NULL DEFAULT 0, ADD COLUMN turn smallint;
