"""Take a body as large as an export, without holding it in memory or holding up other requests."""

from collections.abc import Callable
from itertools import count
from tempfile import TemporaryFile
from typing import IO, TypeVar

from flask import current_app, request

from mus.app.core.slices import blocks_of, sliced

MAX_UPLOAD_BYTES = 32 * 2**20
MAX_FORM_PARTS = 64

View = TypeVar("View", bound=Callable[..., object])


def takes_uploads(view: View) -> View:
    """Mark a view, below its route's decorator. Nothing then reads its body before it does.

    So an idempotency key's `RequestContext.request` does not cover the body.
    """
    view.takes_uploads = True  # type: ignore[attr-defined]
    return view


def is_upload() -> bool:
    return hasattr(current_app.view_functions.get(request.endpoint or ""), "takes_uploads")


def admit_upload() -> None:
    """Raise the request's limit, and have its body read in slices."""
    request.max_content_length = MAX_UPLOAD_BYTES
    request.max_form_parts = MAX_FORM_PARTS
    request.environ["wsgi.input"] = _SlicedInput(request.environ["wsgi.input"])
    if request.content_length is not None:
        # Werkzeug would otherwise refuse a body of exactly the limit.
        request.environ.pop("wsgi.input_terminated", None)


def copy_of(source: IO[bytes]) -> IO[bytes]:
    """Copy `request.stream`, or a form's file, to a file with no name. The caller closes it."""
    file = TemporaryFile()  # noqa: SIM115
    try:
        file.writelines(blocks_of(source))
        file.seek(0)
    except BaseException:
        file.close()
        raise
    return file


class _SlicedInput:
    """A socket that always has more to give would never make its reader wait."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._reads = sliced(count())

    def read(self, size: int = -1) -> bytes:
        next(self._reads)
        return self._stream.read(size)
