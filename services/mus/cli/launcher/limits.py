"""Raise the limit on open files, since each live stream holds one."""

import resource
from contextlib import suppress

# macOS calls its ceiling unlimited, yet refuses more than 10,240.
_WISHES = (65_536, 10_240)


def allow_many_open_files() -> int:
    """Raise this process's limit as far as is useful and allowed, and return it."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return _WISHES[0]
    for wish in _WISHES:
        wanted = max(soft, wish if hard == resource.RLIM_INFINITY else min(wish, hard))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return wanted
    return soft
