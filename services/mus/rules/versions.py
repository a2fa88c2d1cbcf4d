"""Look up the version of an algorithm that a stored match or stage was decided by."""

from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


class UnknownVersion(Exception):
    """A history names a version that this release does not have."""


def version_of(what: str, versions: Mapping[int, T], version: int) -> T:
    if version not in versions:
        raise UnknownVersion(f"version {version} of {what} needs a newer release")
    return versions[version]
