-- Read models of associations: `mus rebuild` makes them again from the events.

-- These two are written with the association's own events, so they never lag behind them.
CREATE TABLE holdings (
    tournament  text COLLATE "C" PRIMARY KEY,
    association text COLLATE "C" NOT NULL
);
CREATE INDEX holdings_by_association ON holdings (association);

CREATE TABLE person_links (
    player      text COLLATE "C" PRIMARY KEY,
    association text COLLATE "C" NOT NULL,
    person      text COLLATE "C" NOT NULL,
    name_ref    text COLLATE "C" NOT NULL,  -- the name that the link was judged by
    position    integer NOT NULL
);
CREATE INDEX person_links_by_person ON person_links (person);

-- These three are written with the checkpoint of a tournament that an association holds.
CREATE TABLE tournament_facts (
    id       text COLLATE "C" PRIMARY KEY,
    version  integer NOT NULL,  -- of the tournament's stream; 0 if it has none
    name     text NOT NULL,
    day      date NOT NULL,
    private  boolean NOT NULL,
    finished boolean NOT NULL,
    verified boolean NOT NULL
);

CREATE TABLE players (
    id         text COLLATE "C" PRIMARY KEY,
    tournament text COLLATE "C" NOT NULL,
    pair       text COLLATE "C" NOT NULL,
    name_ref   text COLLATE "C" NOT NULL,
    name       text,  -- null once erased, as is the spelling
    spelling   text COLLATE "C",
    part       text NOT NULL,
    place      integer
);
CREATE INDEX players_by_tournament ON players (tournament);
CREATE INDEX players_by_pair ON players (pair);

CREATE TABLE results (
    id         text COLLATE "C" PRIMARY KEY,
    tournament text COLLATE "C" NOT NULL,
    number     integer NOT NULL,
    played_at  timestamptz NOT NULL,
    day        date NOT NULL,
    pair1      text COLLATE "C" NOT NULL,
    pair2      text COLLATE "C" NOT NULL,
    players1   text[] NOT NULL,
    players2   text[] NOT NULL,
    games1     integer NOT NULL,
    games2     integer NOT NULL,
    winner     smallint,
    walkover   boolean NOT NULL
);
CREATE INDEX results_by_tournament ON results (tournament, day);
CREATE INDEX results_by_pair1 ON results (pair1);
CREATE INDEX results_by_pair2 ON results (pair2);

-- What each person is called: one row from all their players, and one from the public ones.
CREATE TABLE people (
    id          text COLLATE "C" NOT NULL,
    public      boolean NOT NULL,
    association text COLLATE "C" NOT NULL,
    name        text NOT NULL,
    spelling    text COLLATE "C" NOT NULL,
    spellings   text[] NOT NULL,
    PRIMARY KEY (id, public)
);
CREATE INDEX people_in_order ON people (association, public, spelling, id);

-- Work for a worker. A row is added for each change, so that no writer waits for one in hand.
CREATE TABLE association_jobs (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    association text COLLATE "C" NOT NULL,
    job         text NOT NULL
);
