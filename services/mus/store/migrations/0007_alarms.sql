-- A read model: when each tournament must next be told the time, because a match's date comes.
CREATE TABLE alarms (
    scope  text COLLATE "C" PRIMARY KEY,
    due_at timestamptz NOT NULL
);
