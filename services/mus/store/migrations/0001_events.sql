-- The truth. Each stream is a hash chain, and its primary key decides every race.
CREATE TABLE events (
    stream  text COLLATE "C" NOT NULL,
    version integer NOT NULL,
    type    text NOT NULL,
    schema  smallint NOT NULL,
    at      timestamptz NOT NULL,
    actor   text NOT NULL,
    salt    bytea NOT NULL,
    body    text NOT NULL,  -- as it was hashed: jsonb would reorder its keys
    hash    bytea NOT NULL,
    PRIMARY KEY (stream, version)
);

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'events are append-only: % is refused', TG_OP;
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- How far each stream has been written and worked through. A scope is a tournament with its
-- matches, or one friendly. Free room in each page lets a move update its row in place.
CREATE TABLE streams (
    id            text COLLATE "C" PRIMARY KEY,
    scope         text COLLATE "C" NOT NULL,
    version       integer NOT NULL,
    checkpoint    integer NOT NULL DEFAULT 0,
    pending_since timestamptz,
    parked        text,  -- why it cannot be folded
    request_id    text,  -- of the last append, for the worker's log
    position      bigint GENERATED ALWAYS AS IDENTITY  -- for listing only: not commit order
) WITH (fillfactor = 70);
CREATE INDEX streams_by_scope ON streams (scope);
CREATE INDEX streams_pending ON streams (scope) WHERE pending_since IS NOT NULL;
CREATE INDEX scopes_in_order ON streams (position) WHERE id = scope;

-- What people typed. An erased text keeps its row, without salt or content.
CREATE TABLE texts (
    ref     text COLLATE "C" PRIMARY KEY,
    scope   text COLLATE "C" NOT NULL,
    salt    bytea,
    content text
);
CREATE INDEX texts_by_scope ON texts (scope);

-- What a token allows. The token itself is derived from the id and the server's key.
CREATE TABLE grants (
    id         text COLLATE "C" PRIMARY KEY,
    role       text NOT NULL,
    scope      text COLLATE "C",
    table_no   integer,
    pair       text,
    match      text,
    seat       smallint,
    label      text,  -- a text's ref
    granted_by text NOT NULL,
    granted_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    revoked_at timestamptz
);
CREATE INDEX grants_by_scope ON grants (scope);

-- Idempotency keys. The outcome names stream versions: a reply would hold tokens and cards.
CREATE TABLE requests (
    actor       text COLLATE "C" NOT NULL,
    key         text COLLATE "C" NOT NULL,
    fingerprint text NOT NULL,
    outcome     text NOT NULL,
    PRIMARY KEY (actor, key)
);

-- The server key that this database belongs to, by its public id.
CREATE TABLE server_key (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    key_id   text NOT NULL
);

-- Read models: `mus rebuild` makes them again from the events.
CREATE TABLE documents (
    scope   text COLLATE "C" NOT NULL,
    name    text COLLATE "C" NOT NULL,
    private boolean NOT NULL,
    body    bytea NOT NULL,
    PRIMARY KEY (scope, name)
);

-- A bracket is rewritten after each result, and the default compression would take longest of all.
DO $$ BEGIN
    ALTER TABLE documents ALTER body SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END $$;

CREATE TABLE match_states (
    match text COLLATE "C" PRIMARY KEY,
    scope text COLLATE "C" NOT NULL,
    body  bytea NOT NULL
) WITH (fillfactor = 70);
CREATE INDEX match_states_by_scope ON match_states (scope);
