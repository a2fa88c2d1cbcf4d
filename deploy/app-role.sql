-- The role that the API and the workers log in as. It can read and add events, and it owns
-- nothing, so it cannot drop the trigger that guards them either.
--
-- Run as the database's owner after every `mus migrate` or `mus restore`, with psql 15 or later:
--     MUS_APP_PASSWORD=... psql "$OWNER_URL" --file=app-role.sql

\set ON_ERROR_STOP on
\getenv password MUS_APP_PASSWORD

BEGIN;

DO $$ BEGIN
    IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = 'mus_app') THEN
        CREATE ROLE mus_app;
    END IF;
END $$;
ALTER ROLE mus_app LOGIN PASSWORD :'password';

REVOKE CREATE ON SCHEMA public FROM PUBLIC;
GRANT USAGE ON SCHEMA public TO mus_app;
GRANT USAGE ON ALL SEQUENCES IN SCHEMA public TO mus_app;
GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO mus_app;

REVOKE UPDATE, DELETE ON events, server_key FROM mus_app;
REVOKE INSERT, UPDATE, DELETE ON migrations FROM mus_app;

-- It deletes a mirror's events with the owner's rights, so no other role may call it.
REVOKE EXECUTE ON FUNCTION delete_mirror FROM PUBLIC;
GRANT EXECUTE ON FUNCTION delete_mirror TO mus_app;

COMMIT;
