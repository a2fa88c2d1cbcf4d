-- Where to send what. The signing secret is derived from the id and the server's key.
CREATE TABLE webhooks (
    id           text COLLATE "C" PRIMARY KEY,
    scope        text COLLATE "C" NOT NULL,
    url          text NOT NULL,
    events       text[] NOT NULL,
    created_at   timestamptz NOT NULL,
    created_by   text NOT NULL,
    status       text NOT NULL DEFAULT 'active',  -- or 'gone' (it answered 410), or 'removed'
    failures     integer NOT NULL DEFAULT 0,  -- in a row
    rests_until  timestamptz NOT NULL DEFAULT 'epoch',  -- after a failure
    leased_until timestamptz NOT NULL DEFAULT 'epoch'  -- while one worker sends its messages
);
CREATE INDEX webhooks_by_scope ON webhooks (scope);

-- The outbox, and the log of what became of each message.
CREATE TABLE deliveries (
    id       text COLLATE "C" PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY,
    webhook  text COLLATE "C" NOT NULL REFERENCES webhooks,
    type     text NOT NULL,
    at       timestamptz NOT NULL,
    facts    text NOT NULL,  -- JSON with ids only: names are looked up at each attempt
    status   text NOT NULL DEFAULT 'pending',  -- or 'delivered', or 'failed'
    due_at   timestamptz DEFAULT now(),  -- null unless pending
    queued   timestamptz NOT NULL DEFAULT now(),  -- or last redelivered
    failures integer NOT NULL DEFAULT 0,  -- since then
    attempts jsonb NOT NULL DEFAULT '[]'
);
CREATE INDEX deliveries_by_webhook ON deliveries (webhook, position);
CREATE INDEX deliveries_waiting ON deliveries (webhook, position) WHERE due_at IS NOT NULL;
