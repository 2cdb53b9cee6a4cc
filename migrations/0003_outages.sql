-- When a server last showed that it could serve. There is always exactly one row.
CREATE TABLE heartbeat (
    only_row boolean     PRIMARY KEY DEFAULT true CHECK (only_row),
    at       timestamptz NOT NULL
);
INSERT INTO heartbeat (at) VALUES (now());

-- The gaps between heartbeats. Running clocks get this time back.
CREATE TABLE outages (
    began_at timestamptz NOT NULL,
    ended_at timestamptz PRIMARY KEY
);
