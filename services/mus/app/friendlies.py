"""A match outside any tournament."""

from mus.app.access import require_admin
from mus.app.call import Call
from mus.app.change import Change, perform
from mus.app.folding import Folded
from mus.app.ids import FRIENDLY, new_id
from mus.app.matches import answer_with_match
from mus.rules.events import MatchOpened, Player
from mus.rules.ruleset import resolve
from mus.rules.text import Json


def create_friendly(call: Call, body: Json) -> Json:
    def work(change: Change) -> None:
        require_admin(call)
        players = tuple(
            Player(f"{change.scope}-j{number}", change.text(name))
            for number, name in enumerate(body["players"], 1)
        )
        stream = change.draft(call.service.matches, Folded(change.scope))
        stream.add([MatchOpened(resolve(body.get("rules", {})), players)])
        change.made.append(change.grant("table"))

    answer = perform(call, new_id(FRIENDLY), work)
    token = call.service.keys.token(answer.made[0])
    return answer_with_match(call, answer, answer.scope) | {"table_token": token}
