"""Read the form of a check, which the API and the Verify page share."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedReader, BytesIO

from flask import request
from werkzeug.datastructures import FileStorage

from mus.app.history.checking.uploads import MOST_FILES, CheckRequest, UploadedFile
from mus.audit.faults import Fault
from mus.audit.reading import text_lines
from mus.http.uploads import copy_of
from mus.rules.refusal import Malformed

LONGEST_NAME = 80
LONGEST_KEY_FILE = 2**18

Files = list[UploadedFile]
Sorting = Callable[[Files, Files], tuple[Files, Files]]
"""Takes what was given as exports and as receipts, and gives what is to count as each."""


@contextmanager
def check_request(pasted: str, sort: Sorting | None = None) -> Iterator[CheckRequest]:
    """Each field may come as a file or as text. `pasted` names a text among the receipts."""
    exports, given = _given("export", pasted), _given("receipts", pasted)
    if sort:
        exports, given = sort(exports, given)
    if len(exports) > 1:
        raise Malformed("one_export", "check one export at a time")
    with ExitStack() as closing:
        export = closing.enter_context(copy_of(exports[0].file)) if exports else None
        given = given[: MOST_FILES + 1]
        receipts = [
            UploadedFile(name, closing.enter_context(copy_of(file)))
            for name, (_, file) in zip(_told_apart([name for name, _ in given]), given, strict=True)
        ]
        yield CheckRequest(export, receipts, _key_text(), closing)


def _given(field: str, pasted: str) -> Files:
    """A browser sends a file with no name for a field that was left empty."""
    files = [UploadedFile(_name_of(it), it.stream) for it in request.files.getlist(field) if it]
    texts = filter(str.strip, request.form.getlist(field))
    return files + [UploadedFile(pasted, BytesIO(text.encode())) for text in texts]


def _name_of(file: FileStorage) -> str:
    return "".join(filter(str.isprintable, file.filename or ""))[-LONGEST_NAME:]


def _told_apart(names: list[str]) -> list[str]:
    """Two phones give their files of one tournament the same name."""
    return [
        f"{name} ({names[:place].count(name) + 1})" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]


def _key_text() -> str:
    data = b"".join(file.read(LONGEST_KEY_FILE) for _, file in _given("key", "")[:1])
    try:
        return "".join(text_lines(BufferedReader(BytesIO(data))))
    except Fault:
        return data.decode(errors="replace")
