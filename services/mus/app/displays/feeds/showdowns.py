"""How long a deal's count stays on screen: a dealt match deals again at once."""

import msgspec

from mus.app.core.service import Service
from mus.app.displays.feeds.boards import Board

HOLD_SECONDS = 8.0


def showdown_seconds_left(service: Service, board: Board) -> float:
    """How much longer to show the last deal's count; 0 if it is not to be shown."""
    deal = board.last_deal
    if deal is None or deal.ending not in ("counted", "ordago", "target"):
        return 0
    latest = service.subscriber.latest(board.match, "deal_ended")
    # After an undo, the last deal is an older one than the last that ended.
    if latest is None or msgspec.json.decode(latest[1])["number"] != deal.number:
        return 0
    # A count that lies far ahead was made before the clock was set back.
    return max(0, HOLD_SECONDS - abs((service.clock.now() - latest[0]).total_seconds()))
