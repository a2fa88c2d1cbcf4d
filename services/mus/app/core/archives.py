"""Zip files whose bytes depend only on what is in them."""

import zipfile
from functools import partial
from io import BytesIO
from typing import IO, Any

from mus.app.core.slices import sliced

_BLOCK_BYTES = 2**14
_READABLE_BY_ALL = 0o100644 << 16


class TimelessZip(zipfile.ZipFile):
    """Takes its parts without their dates, and compresses them in slices."""

    def write(self, filename: Any, arcname: Any = None, *_: Any, **__: Any) -> None:
        with open(filename, "rb") as part:  # noqa: PTH123
            self._add(arcname, part)

    def writestr(self, zinfo_or_arcname: Any, data: Any, *_: Any, **__: Any) -> None:
        self._add(zinfo_or_arcname, BytesIO(data.encode() if isinstance(data, str) else data))

    def _add(self, name: str, part: IO[bytes]) -> None:
        entry = zipfile.ZipInfo(name)
        entry.compress_type, entry.external_attr = zipfile.ZIP_DEFLATED, _READABLE_BY_ALL
        with self.open(entry, "w") as packed:
            for block in sliced(iter(partial(part.read, _BLOCK_BYTES), b"")):
                packed.write(block)
