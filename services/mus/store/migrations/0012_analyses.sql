-- A read model: the analysis of each match that was played and has a result. It holds no names.
-- A row whose method is older than the release's is a job for a worker.
CREATE TABLE analyses (
    match     text COLLATE "C" PRIMARY KEY,
    scope     text COLLATE "C" NOT NULL,
    revision  integer NOT NULL,  -- of the match's result
    method    integer NOT NULL DEFAULT 0,
    queued_at timestamptz NOT NULL DEFAULT now(),
    taken_at  timestamptz NOT NULL DEFAULT 'epoch',
    body      bytea,  -- JSON; none if the analysis failed
    styles    jsonb  -- each player's counts, by id
);
CREATE INDEX analyses_by_scope ON analyses (scope);
CREATE INDEX analyses_by_method ON analyses (method);

-- Earlier releases' matches wait behind any new one. A worker drops those that have no result.
INSERT INTO analyses (match, scope, revision, queued_at)
SELECT id, scope, 0, 'epoch' FROM streams
WHERE EXISTS (SELECT FROM events WHERE stream = id AND type = 'match_started');
