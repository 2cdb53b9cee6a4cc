CREATE TABLE blocks (
    account_id uuid        NOT NULL,  -- who made it
    blocked_id uuid        NOT NULL,
    at         timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (account_id, blocked_id)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked_id, account_id);

-- One that its recipient never got. It counts against its sender alone, who must not be able to tell.
ALTER TABLE invitations ADD COLUMN held_back boolean NOT NULL DEFAULT false;
CREATE INDEX invitations_delivered ON invitations (account_id, number) WHERE NOT held_back;

CREATE TABLE reports (
    id             uuid        PRIMARY KEY,
    created_at     timestamptz NOT NULL DEFAULT now(),
    closed_at      timestamptz,
    reporter_id    uuid,
    account_id     uuid,  -- whom it is about
    game_id        uuid,
    reporter_seat  smallint,
    seat           smallint,
    account_erased boolean     NOT NULL,
    fingerprint    bytea       UNIQUE,  -- of who reports whom for what, until it is closed
    reason         text        NOT NULL,
    comment        text,
    note           text,
    evidence       json        NOT NULL
);
CREATE INDEX reports_open ON reports (created_at, id) WHERE closed_at IS NULL;
CREATE INDEX reports_closed ON reports (created_at, id) WHERE closed_at IS NOT NULL;
CREATE INDEX reports_by_closing ON reports (closed_at) WHERE closed_at IS NOT NULL;
CREATE INDEX reports_by_account ON reports (account_id, created_at, id);
CREATE INDEX reports_by_reporter ON reports (reporter_id, id);

CREATE TABLE admin_log (
    at         timestamptz NOT NULL DEFAULT clock_timestamp(),
    id         uuid        NOT NULL DEFAULT gen_random_uuid(),
    account_id uuid,
    game_id    uuid,
    report_id  uuid,
    seat       smallint,
    admin_key  smallint    NOT NULL,  -- its place in the setting, from 1
    action     text        NOT NULL,
    outcome    text        NOT NULL DEFAULT 'unknown',
    PRIMARY KEY (at, id)
);
CREATE INDEX admin_log_by_account ON admin_log (account_id, at, id);

-- After this game its player is a newcomer again, in every variant.
ALTER TABLE results ADD COLUMN resets_player boolean;
CREATE INDEX results_resets ON results (player_id, game_number) WHERE resets_player;
