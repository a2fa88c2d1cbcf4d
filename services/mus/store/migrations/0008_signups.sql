-- The entry book. Strangers write it, so it is no history: its rows are changed and deleted.
CREATE TABLE signups (
    id         text COLLATE "C" PRIMARY KEY,  -- also that of its grant
    scope      text COLLATE "C" NOT NULL,
    number     integer NOT NULL,  -- the order of arrival
    signed_at  timestamptz NOT NULL,
    changed_at timestamptz NOT NULL,
    players    text[] NOT NULL,
    name       text,
    club       text,
    reserve    text,
    seed       integer,
    group_no   integer,
    accepted   boolean NOT NULL,
    paid_for   smallint NOT NULL,  -- how many players
    present    boolean NOT NULL,
    partner    text,  -- another sign-up, if each was made alone
    pair       text,  -- once it is entered
    cancelled  boolean NOT NULL
);
CREATE INDEX signups_by_scope ON signups (scope, number);

-- A table of its own, so that an automatic backup can leave its rows out.
CREATE TABLE signup_contacts (
    signup  text COLLATE "C" PRIMARY KEY REFERENCES signups ON DELETE CASCADE,
    contact text NOT NULL
);
