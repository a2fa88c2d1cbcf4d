-- Tournaments that another server runs. Their events are in `events`, as that server wrote them.
CREATE TABLE mirrors (
    scope       text COLLATE "C" PRIMARY KEY,
    public_key  text NOT NULL,
    association text COLLATE "C",  -- of the first sender; null for the admin
    received_at timestamptz NOT NULL,
    digest      text NOT NULL,  -- of the latest export, and the signature that it ended with
    signature   text NOT NULL,
    actors      text NOT NULL,  -- its actor lines, as JSON
    export      bytea  -- deflated; null if it holds a text that is erased here
);

-- Exports that departed from the history held. They outlast their mirror, and hold no name.
CREATE TABLE rewrites (
    scope    text COLLATE "C" NOT NULL,
    digest   text NOT NULL,
    evidence text NOT NULL,
    position bigint GENERATED ALWAYS AS IDENTITY,
    PRIMARY KEY (scope, digest)
);

-- Where this server's tournaments are sent.
CREATE TABLE publications (
    scope        text COLLATE "C" PRIMARY KEY,
    url          text NOT NULL,
    sealed_token text NOT NULL,
    due_at       timestamptz NOT NULL,
    version      integer NOT NULL DEFAULT 0,  -- of the tournament's stream, as last accepted
    sent_at      timestamptz,
    failures     integer NOT NULL DEFAULT 0,
    trouble      text,
    detail       text,
    match_events bigint NOT NULL DEFAULT 0,  -- of the matches in that export
    seen         bigint NOT NULL DEFAULT 0  -- all the scope's events, when it was last up to date
);

-- A mirror's events are a copy, and the only ones that may be deleted. The application's role
-- can do so only through `delete_mirror`, and cannot make a mirror of a history that exists.
CREATE FUNCTION refuse_local() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.scope !~ '^t[0-9a-z]{11}$' OR EXISTS (SELECT FROM events WHERE stream = NEW.scope)
        -- An older snapshot would not see a tournament that was made since.
        OR current_setting('transaction_isolation') <> 'read committed'
    THEN
        RAISE EXCEPTION '% cannot become a mirror', NEW.scope;
    END IF;
    RETURN NEW;
END $$;

CREATE TRIGGER never_local BEFORE INSERT OR UPDATE OF scope ON mirrors
    FOR EACH ROW EXECUTE FUNCTION refuse_local();

CREATE FUNCTION refuse_unless_mirrored() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM mirrors WHERE scope = split_part(OLD.stream, '-', 1)) THEN
        RAISE EXCEPTION 'events are append-only: % is refused', TG_OP;
    END IF;
    RETURN OLD;
END $$;

CREATE TRIGGER only_mirrors BEFORE DELETE ON events
    FOR EACH ROW EXECUTE FUNCTION refuse_unless_mirrored();

DROP TRIGGER append_only ON events;
CREATE TRIGGER append_only BEFORE UPDATE OR TRUNCATE ON events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE FUNCTION delete_mirror(doomed text) RETURNS void LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
    DELETE FROM events WHERE stream >= doomed AND stream < doomed || '.';  -- '.' follows '-'
    DELETE FROM mirrors WHERE scope = doomed;
    IF NOT FOUND THEN
        RAISE EXCEPTION '% is no mirror', doomed;
    END IF;
END $$;

-- Or a temporary table could stand in for one of these.
DO $$ DECLARE guard text; BEGIN
    FOREACH guard IN ARRAY '{refuse_local, refuse_unless_mirrored, delete_mirror}'::text[] LOOP
        EXECUTE format('ALTER FUNCTION %I SET search_path = %I, pg_temp', guard, current_schema());
    END LOOP;
END $$;
