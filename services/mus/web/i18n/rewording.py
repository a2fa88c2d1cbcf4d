"""What a page says in place of a refusal that is worded for a program.

Each key is the API's sentence. The page's may use its parameters, which `parameters.py` puts in
the reader's words: there `{seat}` is a player's name, and `{row}` the text of that row.
"""

_SEATS = {
    "seat {seat} is the other pair's": "{seat} plays for the other pair",
    "seat {seat} is taken": "the seat of {seat} is taken",
    "seat {seat} is free already": "the seat of {seat} is free already",
    "this phone holds seat {seat}, of the other pair: give that seat back first, or ask the "
    "organiser to free it": (
        "this phone holds the seat of {seat}, of the other pair: give that seat back first, "
        "or ask the organiser to free it"
    ),
    "seat {seat} must look at another seat": "{seat} must look at another player",
    "seat {seat} does not hold {cards}": "{seat} does not hold these cards: {cards}",
    "seat {seat} was recorded with other cards": "{seat} was recorded with other cards",
    "the play makes seat {seat} mano": "the play makes {seat} mano",
    "seat {seat} has already declared {phase}": "{seat} has already declared {phase}",
    "seat {seat} has already discarded": "{seat} has already discarded",
    "seat {seat} is already recorded otherwise for {phase}": (
        "{seat} is already recorded otherwise for {phase}"
    ),
    "seat {seat} cannot {move} in {phase}: they hold none": (
        "{seat} cannot {move} in {phase}: they hold none"
    ),
    "seat {seat} cannot {move} in {phase}: they have declined": (
        "{seat} cannot {move} in {phase}: they have declined"
    ),
    "seat {seat} cannot {move}: the other side must answer": (
        "{seat} cannot {move}: the other pair must answer"
    ),
    "seat {seat} cannot {move} at this point of {phase}; the choice is: {moves}": (
        "{seat} cannot {move} at this point of {phase}; the choice is: {moves}"
    ),
    "seat {seat} cannot {move} in {phase}: it is the turn of seat {turn}": (
        "{seat} cannot {move} in {phase}: it is the turn of {turn}"
    ),
    "{round} needs the hand of seat {seat}; if it was missed, say what the table paid": (
        "{round} needs the hand of {seat}; if it was missed, say what the table paid"
    ),
    "{round} belongs to side {side}": "{round} belongs to {side}",
    "side {side} has won the match already": "{side} have won the match already",
    "say which seat makes the {move}": "say which player this is for",
    "{field} cannot be {value}": "there is no such player or pair in this match",
    "the first pair sits at seats 0 and 2; mano says who speaks first": (
        "partners sit opposite each other, and each pair keeps its side of the table"
    ),
    "absent lists side 0, side 1 or both, once each": "say which pair did not come",
}

_MATCHES = {
    "a {mode} match has no {what}": "this way of keeping the score does not allow that",
    "the match has moved on from {seen} to {seq}": "the match has moved on: look again first",
    "event {seen} is not the last move that stands": "the match has moved on: look again first",
    "the match has no event {seq}": "the match has no move number {seq}",
    "a match holds at most {most} public events; finish it with a result": (
        "this match has no room for more moves: finish it with a result"
    ),
    "an award of {award} needs {field}": "this ruling needs “{field}”",
    "an award of {award} takes no {field}": "this ruling does not take “{field}”",
    "give exactly one of games, stones, vacas and absent": "say how the match ended",
    "a dealt match needs a secret of 32 bytes, in hex": "the server could not read this request",
    "a seat's entropy is given in lower-case hex": "the server could not read this request",
    "nobody has won the match yet; a short result needs the organiser and a reason": (
        "this score does not finish the match: complete it, or give the reason why it was cut short"
    ),
    "`at` goes from 1 to {last} here": "there is no such moment in this history",
}

_RULES = {
    "invalid rules: {cause}": "one of the rules has a value that it cannot take",
    "{option} must be from {least} to {most}": "“{option}” must be from {least} to {most}",
    "{option} is given twice": "“{option}” is given twice",
    "no signal can mean {meaning}; the meanings are {meanings}": "no signal can mean “{meaning}”",
    "the gesture for {meaning} needs a name like bite_lip: a to z, digits and _": (
        "the gesture for “{meaning}” needs a short name that begins with a letter from a to z"
    ),
}

_TOURNAMENTS = {
    "the date “{text}” in row {row} does not show the order of day and month: "
    "set date_order to one of {choices}": (
        "the date “{text}” in row {row} does not show the order of day and month"
    ),
    "the score in row {row} was turned into a date, and may have been {one} or {other}: "
    "set score_order to day_first or month_first": (
        "the score in row {row} was turned into a date, and may have been {one} or {other}"
    ),
    "row {row}: {players} are already in this tournament": (
        "{players} are already in this tournament"
    ),
    "this would void matches begun or played ({count}): name them in void, or let them stand with "
    "keep_draw": "this would void matches begun or played ({count})",
    "match {match} is over, so it cannot move": "this match is over, so it cannot move",
    "table {table} is booked for match {match}: give that another table first": (
        "table {table} is booked for a match: give that another table first"
    ),
    "match {match} is being played at table {table}": "a match is being played at table {table}",
    "{name} ({pair}) is left out of the draw": "{name} is left out of the draw",
    "{name} ({pair}) is drawn twice": "{name} has a place in the draw already",
    "{name} ({pair}) has no part in this draw": "{name} has no part in this draw",
    "no draw is waiting: switch auto_advance off, or take the latest draw back": (
        "no draw is waiting: choose to draw each round yourself, or take the latest draw back"
    ),
    "there is no format {format}": "there is no such format",
    "stage {stage}: {format} has no option {option}": "stage {stage}: {format} has no “{option}”",
    "stage {stage}: {option} must be from 1 to {most}": (
        "stage {stage}: “{option}” must be from 1 to {most}"
    ),
    "stage {stage}: give qualifiers or qualifiers_total, not both": (
        "stage {stage}: say how many go on from each group or in all, not both"
    ),
    "stage {stage}: name each tie-break once, from {known}, with lots only last": (
        "stage {stage}: choose each tie-break only once, and drawing lots only last"
    ),
    "stage {stage}: rank by one or more of {known}, each once, with lots only last": (
        "stage {stage}: choose at least one measure, each only once, and drawing lots only last"
    ),
    "stage {stage}: give rank_by or tiebreaks, not both": (
        "stage {stage}: choose either tie-breaks or a whole order of measures"
    ),
    "stage {stage}: {option} must be from 0 to {most}": (
        "stage {stage}: “{option}” must be from 0 to {most}"
    ),
    "the order must name each pair of one tie once, and no other": (
        "this tie has changed since it was shown: look again first"
    ),
    "stage {source} is a knockout without qualifiers, so stage {stage} can take only its rest or "
    "its places": (
        "say how many go on from stage {source}, because stage {stage} takes its pairs from it"
    ),
    "stage {stage} stops at its qualifiers, so it has no match for third place": (
        "stage {stage} stops before its final, so it has no match for third place"
    ),
    "stage {source} needs qualifiers, because stage {stage} takes its pairs from it": (
        "say how many go on from stage {source}, because stage {stage} takes its pairs from it"
    ),
}

_LINKS = {
    "that is not a token": "that is not a secret link",
    "this needs a token": "this needs a secret link",
    "this token is not one of this server's": "this link is not one of this server's",
    "this token has been revoked": "this link has been revoked",
    "only a viewer's token may be sent as ?token=": "this address takes only a viewer's link",
    "give `{key}` for the role {key}, and only then": "say which table or pair the link is for",
    "in a dealt match, only a seat's own token may move for it": (
        "in a dealt match, each player moves only from their own phone"
    ),
}

_MISSING = {
    "there is no tournament {id}": "there is no such tournament",
    "there is no match {id}": "there is no such match",
    "this tournament has no match {match}": "there is no such match",
    "this tournament has no pair {pair}": "there is no such pair",
    "this pair has no player {player}": "there is no such player",
    "there is no player {id} here": "there is no such player",
    "this tournament has no token {id}": "there is no such link",
    "there is no webhook {id}": "there is no such webhook",
    "this webhook has no delivery {id}": "there is no such delivery",
}

_DAMAGED = "the stored history is damaged: the server's log says where"
_SERVER = {
    "{fault}": "the stored history is damaged",
    "the stored history of {stream} is damaged: the server's log says where": _DAMAGED,
    "the history of {stream} cannot be worked through: the server's log says why": _DAMAGED,
    "the workers have not caught up yet": "the latest results are still being worked out",
    "this Idempotency-Key was used for another request": (
        "this form was sent before: load the page and try again"
    ),
    "the URL leads to an address that is not public: the server's operator can allow its network "
    "with MUS_WEBHOOK_NETWORKS": (
        "the URL leads to an address that is not public: the server's operator can allow it"
    ),
}

REWORDED = _SEATS | _MATCHES | _RULES | _TOURNAMENTS | _LINKS | _MISSING | _SERVER

WITHOUT_A_REASON = {
    "nobody has won the match yet; a short result needs the organiser and a reason": (
        "this score does not finish the match: complete it. If the match was cut short, "
        "the organiser enters it on the match's page at the desk"
    ),
    "{first}–{second} is no finished game; until time is up, a game that was cut short needs the"
    " organiser and a reason": (
        "{first}–{second} is no finished game: until the round’s time is up, only the organiser"
        " can enter a game that was cut short"
    ),
    "changing a result needs a reason": (
        "this match already has a result: the organiser can correct it on its page at the desk"
    ),
}
"""What is said instead under a form that has no field for a reason."""


def for_page(template: str, *, has_reason: bool) -> str:
    if not has_reason and template in WITHOUT_A_REASON:
        return WITHOUT_A_REASON[template]
    return REWORDED.get(template, template)
