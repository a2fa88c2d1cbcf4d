-- Read models of ratings. A worker replaces all of an association's rows together.

CREATE TABLE ratings (
    person      text COLLATE "C" PRIMARY KEY,
    association text COLLATE "C" NOT NULL,
    position    integer NOT NULL,  -- in the ranking, from 0
    rank        integer NOT NULL,
    mean        double precision NOT NULL,
    variance    double precision NOT NULL,
    partner     text COLLATE "C",
    covariance  double precision NOT NULL,
    day         integer NOT NULL,
    matches     integer NOT NULL,
    history     bytea NOT NULL
);
CREATE INDEX ratings_in_order ON ratings (association, position);

-- How far apart an association's people are, and so how little is known of a newcomer.
CREATE TABLE rating_spreads (
    association text COLLATE "C" PRIMARY KEY,
    spread      double precision NOT NULL
);
