-- Read models of seasons.

ALTER TABLE players ADD COLUMN penalty text;  -- if their pair was disqualified or annulled

-- A worker replaces a ranking's rows together.
CREATE TABLE season_lines (
    season      text COLLATE "C" NOT NULL,
    ranked      text COLLATE "C" NOT NULL,  -- people or pairs
    position    integer NOT NULL,  -- from 0
    association text COLLATE "C" NOT NULL,
    rank        integer NOT NULL,
    people      text[] COLLATE "C" NOT NULL,
    earnings    bytea NOT NULL,  -- JSON
    PRIMARY KEY (season, ranked, position)
);
CREATE INDEX season_lines_by_association ON season_lines (association, season);
CREATE INDEX season_lines_by_person ON season_lines ((people[1])) WHERE ranked = 'people';
