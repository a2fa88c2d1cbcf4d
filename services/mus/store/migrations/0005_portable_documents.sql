-- Some builds of Postgres lack lz4, and can neither read nor dump what another wrote with it.
-- Documents are stored uncompressed, since the compression that every build has is slow.
ALTER TABLE documents ALTER body SET COMPRESSION default, ALTER body SET STORAGE EXTERNAL;

-- They are read models: a worker makes them again, and until then a request computes them.
DELETE FROM documents
WHERE scope IN (SELECT scope FROM documents WHERE pg_column_compression(body) = 'lz4');

UPDATE streams SET pending_since = coalesce(pending_since, now())
WHERE id = scope AND starts_with(id, 't') AND id NOT IN (SELECT scope FROM documents);

-- A tournament's end is looked for every few seconds, to back it up.
CREATE INDEX events_finishing ON events (stream) WHERE type = 'tournament_finished';
