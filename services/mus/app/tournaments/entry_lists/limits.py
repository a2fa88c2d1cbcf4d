"""How much an entry list may hold. Each limit is well above the list of the largest tournament."""

from mus.rules.refusal import TooLarge

MAX_UPLOAD = 2 * 2**20
MAX_UNPACKED = 8 * 2**20
MAX_XML_TAGS = 300_000
MAX_SHEETS = 20
MAX_ROWS = 5000
MAX_COLUMNS = 100
MAX_CELLS = 60_000
MAX_PAIRS = 1024
MAX_NAME = 200
MAX_SEED = 1_000_000


def too_many_rows() -> TooLarge:
    return TooLarge("too_many_rows", "the list has more than {most} rows", most=MAX_ROWS)
