-- Which address each kind of sheet was printed with. It is not history: losing it loses a warning.
CREATE TABLE printed_codes (
    scope text NOT NULL,
    sheet text NOT NULL,
    url   text NOT NULL,
    PRIMARY KEY (scope, sheet, url)
);
