"""Something that is followed, such as a match, with all who follow it in this process."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from mus.app.core.slices import sliced
from mus.app.displays.fanout.follower import Follower, Listener
from mus.app.displays.fanout.frames import Frame
from mus.store.redis_client import APPENDED, PROJECTED
from mus.store.subscriber import Notice

# Whatever the size of its audience, one topic makes at most 10,000 writes a second.
SECONDS_A_FOLLOWER = 0.0001


@dataclass(frozen=True)
class Scene:
    """A topic at one moment."""

    frame_for: Callable[[Listener], Frame | None]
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
    urgent: bool
    followers: set[Follower] = field(default_factory=set)
    scene: Scene = NOT_YET
    quiet_until: float = 0.0
    drawing_since: float | None = None
    """When the change came that is being drawn just now."""

    def show(self, followers: list[Follower], revoked: set[str]) -> None:
        for follower in sliced(followers):
            grant = follower.listener.grant
            is_revoked = grant is not None and grant.id in revoked
            if not is_revoked and (frame := self.scene.frame_for(follower.listener)):
                follower.show(frame)
            else:
                follower.close()
        pause = max(self.scene.pause_seconds, len(followers) * SECONDS_A_FOLLOWER)
        self.quiet_until = time.monotonic() + pause
