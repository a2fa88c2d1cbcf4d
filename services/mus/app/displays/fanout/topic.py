"""Something that is followed, such as a match, with all who follow it in this process."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from mus.app.displays.fanout.follower import Follower
from mus.store.grants import Grant
from mus.store.redis_client import APPENDED, PROJECTED
from mus.store.subscriber import Notice

# Whatever the size of its audience, one topic makes at most 10,000 writes a second.
SECONDS_A_FOLLOWER = 0.0001


@dataclass(frozen=True)
class Scene:
    """A topic at one moment."""

    frame_for: Callable[[Grant | None], bytes | None]
    """None for a caller who may no longer look."""
    versions: Mapping[str, int]
    """The streams that it was made from."""
    read_models: str | None = None
    """The scope whose read models it was made from, if any."""
    fleeting: bool = False
    """Whether time alone will change it."""
    pause_seconds: float = 0.0
    """Changes that come within this long share the next frame."""

    @property
    def notices(self) -> frozenset[Notice]:
        projected = [(PROJECTED, self.read_models)] if self.read_models else []
        return frozenset([*((APPENDED, stream) for stream in self.versions), *projected])

    def may_be_behind(self, versions: Mapping[str, int]) -> bool:
        if self.fleeting or self.read_models:
            return True
        return any(versions.get(stream, 0) != seen for stream, seen in self.versions.items())


NOT_YET = Scene(lambda _: None, {})


@dataclass(eq=False)
class Topic:
    name: str
    load: Callable[[], Scene]
    followers: set[Follower] = field(default_factory=set)
    scene: Scene = NOT_YET
    quiet_until: float = 0.0

    def show(self, followers: list[Follower], revoked: set[str]) -> None:
        frames: dict[str | None, bytes | None] = dict.fromkeys(revoked)
        for follower in followers:
            holder = follower.grant.id if follower.grant else None
            if holder not in frames:
                frames[holder] = self.scene.frame_for(follower.grant)
            if frame := frames[holder]:
                follower.show(frame)
            else:
                follower.close()
        pause = max(self.scene.pause_seconds, len(followers) * SECONDS_A_FOLLOWER)
        self.quiet_until = time.monotonic() + pause
