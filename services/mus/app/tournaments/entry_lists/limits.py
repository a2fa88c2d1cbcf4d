"""How much an entry list may hold. Each limit is well above the list of the largest tournament."""

from msgspec import Struct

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


class FileLimits(Struct, frozen=True):
    """How large a file may be. The defaults are an entry list's."""

    upload: int = MAX_UPLOAD
    unpacked: int = MAX_UNPACKED
    xml_tags: int = MAX_XML_TAGS
    sheets: int = MAX_SHEETS
    rows: int = MAX_ROWS

    def check_upload(self, data: bytes) -> None:
        if len(data) > self.upload:
            raise TooLarge(
                "file_too_large", "the file is larger than {most} MB", most=self.upload // 2**20
            )

    def check_rows(self, count: int) -> None:
        if count > self.rows:
            raise self.too_many_rows()

    def too_many_rows(self) -> TooLarge:
        return TooLarge("too_many_rows", "the list has more than {most} rows", most=self.rows)


LIST_LIMITS = FileLimits()
