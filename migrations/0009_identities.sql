-- The ways to sign in to an account: one for each provider at most.
CREATE TABLE identities (
    account_id uuid        NOT NULL,
    added_at   timestamptz NOT NULL DEFAULT clock_timestamp(),
    issuer     text        NOT NULL,
    subject    text        NOT NULL,
    PRIMARY KEY (subject, issuer),
    UNIQUE (account_id, issuer)
);
INSERT INTO identities SELECT id, created_at, issuer, subject FROM accounts WHERE subject IS NOT NULL;

-- The two columns stay, empty, since a replica that has not been upgraded reads them for guests too.
-- The check keeps it from making a second account for an identity.
DROP INDEX accounts_by_subject;
UPDATE accounts SET issuer = NULL, subject = NULL WHERE subject IS NOT NULL;
ALTER TABLE accounts
    ADD CHECK (subject IS NULL),
    ADD COLUMN first_seat_epoch  integer NOT NULL DEFAULT 0,  -- as `first_valid_epoch`, for seat tokens alone
    ADD COLUMN contested_at      timestamptz,  -- when one of its devices last began to turn others out
    ADD COLUMN removal_proved_at timestamptz,  -- the `iat` of the JWT that last removed an identity
    ADD COLUMN avatar            text,
    ADD COLUMN locale            text,
    ADD COLUMN invitations_from  text    NOT NULL DEFAULT 'anyone',
    ADD COLUMN ban_reason        text,
    ADD COLUMN banned_until      timestamptz,
    ADD COLUMN name_held_until   timestamptz,  -- an admin chose the name
    ADD COLUMN renaming_seats    boolean NOT NULL DEFAULT false;
CREATE INDEX accounts_banned ON accounts (created_at, id) WHERE banned;

ALTER TABLE erased_subjects ADD COLUMN banned_until timestamptz;

-- Each row is a session: a guest's, or one that an identity has opened.
ALTER TABLE guest_tokens
    ADD COLUMN id           uuid        NOT NULL DEFAULT gen_random_uuid(),
    ADD COLUMN created_at   timestamptz NOT NULL DEFAULT now(),
    ADD COLUMN last_used_on date        NOT NULL DEFAULT (now() AT TIME ZONE 'UTC')::date,
    ADD COLUMN proved_at    timestamptz,  -- the `iat` of its latest JWT of the account's oldest identity
    ADD COLUMN issuer       text,  -- of the identity that opened it
    ADD COLUMN device       text;
-- Stored tokens have no times. They are no older than their account.
UPDATE guest_tokens SET created_at = a.created_at, last_used_on = (a.created_at AT TIME ZONE 'UTC')::date
FROM accounts a WHERE a.id = account_id;
DROP INDEX guest_tokens_by_account;
CREATE INDEX guest_tokens_by_account ON guest_tokens (account_id, created_at, id);
CREATE INDEX guest_tokens_by_identity ON guest_tokens (account_id, issuer) WHERE issuer IS NOT NULL;
CREATE INDEX guest_tokens_proved ON guest_tokens (account_id, proved_at) WHERE proved_at IS NOT NULL;
