"""Tell an export from receipts by what a file holds, since on a phone their names look alike."""

from mus.app.history.checking.uploads import UploadedFile, digest_of
from mus.http.checks import Files

_START_BYTES = 4096


def by_content(exports: Files, receipts: Files) -> tuple[Files, Files]:
    """Take each file once. One that looks like neither stays in its field, to be refused there."""
    found: dict[bytes, tuple[UploadedFile, bool]] = {}
    for files, given_as_export in ((exports, True), (receipts, False)):
        for each in files:
            found.setdefault(digest_of(each.file), (each, _is_export(each, given_as_export)))
    return (
        [each for each, is_export in found.values() if is_export],
        [each for each, is_export in found.values() if not is_export],
    )


def _is_export(given: UploadedFile, otherwise: bool) -> bool:
    # Without its zeros, UTF-16 reads as ASCII.
    start = given.file.read(_START_BYTES).replace(b"\0", b"")
    given.file.seek(0)
    if b'"mus-export"' in start.lstrip().partition(b"\n")[0]:
        return True
    return otherwise and not any(mark in start for mark in (b'"mus-evidence"', b'"key_id"'))
