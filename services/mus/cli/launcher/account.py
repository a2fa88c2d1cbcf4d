"""The system account that runs Postgres, which refuses to run as root."""

import os
import pwd
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from mus.cli.launcher.errors import LaunchError


def is_root() -> bool:
    return os.geteuid() == 0


def own_name() -> str:
    try:
        return pwd.getpwuid(os.geteuid()).pw_name
    except KeyError:
        raise LaunchError(
            f"Postgres needs a user with a name, and user {os.geteuid()} has none. "
            "Run as another user, or set MUS_DATABASE_URL."
        ) from None


@dataclass(frozen=True)
class Account:
    uid: int
    gid: int

    @classmethod
    def current(cls) -> Self:
        return cls(os.geteuid(), os.getegid())

    @classmethod
    def unprivileged(cls) -> Self:
        if not is_root():
            return cls.current()
        try:
            nobody = pwd.getpwnam("nobody")
        except KeyError:
            raise LaunchError(
                "Postgres cannot run as root, and there is no user 'nobody'. Run as another user."
            ) from None
        return cls(nobody.pw_uid, nobody.pw_gid)

    @classmethod
    def for_cluster(cls, cluster: Path) -> Self:
        """Choose the account that runs a cluster.

        One run under sudo must not take a user's database away from them.
        """
        if is_root() and cluster.exists() and _is_a_user(cluster.stat().st_uid):
            return cls(cluster.stat().st_uid, cluster.stat().st_gid)
        return cls.unprivileged()

    def popen_options(self) -> dict[str, Any]:
        if self.uid == os.geteuid():
            return {}
        return {"user": self.uid, "group": self.gid, "extra_groups": []}

    def take(self, folder: Path) -> None:
        """Make a folder this account's alone: copying one loses its owner and mode."""
        if folder.stat().st_uid != self.uid:
            # The top comes last, so that an interrupted change is taken up again.
            for path in (*folder.rglob("*"), folder):
                os.chown(path, self.uid, self.gid, follow_symlinks=False)
        folder.chmod(0o700)


def _is_a_user(uid: int) -> bool:
    try:
        return pwd.getpwuid(uid).pw_uid != 0
    except KeyError:
        return False
