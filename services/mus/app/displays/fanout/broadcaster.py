"""A process's open streams, and the four threads that serve them all.

One hears Redis and one asks Postgres; both only mark topics as stale. One draws the urgent topics,
and one the large pages, resting after each. A topic is drawn by one thread only, so nobody gets an
older picture after a newer one.
"""

import logging
import resource
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from threading import Event, Lock, Thread

from mus.app.core.clock import Clock
from mus.app.displays.fanout.follower import Follower, Listener
from mus.app.displays.fanout.topic import Scene, Topic
from mus.rules.refusal import Refusal, Unavailable
from mus.store.subscriber import Notice, Subscriber

POLL_SECONDS = 1.0
POLL_SECONDS_WITHOUT_REDIS = 0.25
SPARE_FILES = 400
REST = 12
"""After a large page, its thread rests for this many times the CPU that was used meanwhile."""
LONGEST_REST_SECONDS = 1.0
BEHIND_SECONDS = 5.0
"""Pages are told that they are behind once a change has waited this long to be drawn."""

log = logging.getLogger(__name__)


class Broadcaster:
    def __init__(self, subscriber: Subscriber, most_streams: int, clock: Clock) -> None:
        self.open_streams = 0
        self.most_streams = _within_open_files(most_streams)
        self.closing = False
        """Setting it ends every stream within a second, and is safe in a signal handler."""
        self._subscriber = subscriber
        self._clock = clock
        self._lock = Lock()
        self._topics: dict[str, Topic] = {}
        self._listening: dict[Notice, set[Topic]] = {}
        self._stale: dict[Topic, float] = {}
        """Since when each has waited."""
        self._work = {urgent: Event() for urgent in (True, False)}
        self._stopped = Event()
        self._threads: list[Thread] = []

    def follow(
        self, name: str, load: Callable[[], Scene], listener: Listener, *, urgent: bool = True
    ) -> Follower:
        with self._lock:
            self._require_room()
            self._start_once()
            topic = self._topics.setdefault(name, Topic(name, load, urgent))
            follower = Follower(listener, partial(self._leave, topic), self._clock)
            topic.followers.add(follower)
            self.open_streams += 1
        self._mark([topic])
        return follower

    def close(self) -> None:
        self._stop()
        for thread in self._threads:
            thread.join()

    def _stop(self) -> None:
        self.closing = True
        self._stopped.set()
        for work in self._work.values():
            work.set()
        for follower in self._followers():
            follower.close()

    def _require_room(self) -> None:
        if self.closing:
            raise Unavailable("stopping", "the server is stopping")
        if self.open_streams >= self.most_streams:
            raise Unavailable(
                "too_many_streams",
                "the server has no room for more than {most} live streams",
                most=self.most_streams,
                seconds=5,
            )

    def _start_once(self) -> None:
        if not self._threads:
            jobs = (
                partial(self._subscriber.listen, self._hear, self._stopped),
                self._poll,
                partial(self._draw, urgent=True),
                partial(self._draw, urgent=False),
            )
            self._threads = [Thread(target=job, name="live", daemon=True) for job in jobs]
            for thread in self._threads:
                thread.start()

    def _leave(self, topic: Topic, follower: Follower) -> None:
        with self._lock:
            if follower in topic.followers:
                topic.followers.remove(follower)
                self.open_streams -= 1
                if not topic.followers:
                    del self._topics[topic.name]
                    self._unlist(topic)

    def _unlist(self, topic: Topic) -> None:
        for notice in topic.scene.notices:
            self._listening[notice].remove(topic)
            if not self._listening[notice]:
                del self._listening[notice]

    def _followers(self) -> list[Follower]:
        with self._lock:
            return [follower for topic in self._topics.values() for follower in topic.followers]

    def _mark(self, topics: Iterable[Topic]) -> None:
        now = self._clock.monotonic()
        with self._lock:
            for topic in topics:
                self._stale.setdefault(topic, now)
                self._work[topic.urgent].set()

    def _hear(self, notice: Notice) -> None:
        if topics := self._listening.get(notice):
            self._mark(topics)

    def _poll(self) -> None:
        while not self.closing:
            followers = self._followers()
            _drop_stalled(followers)
            self._tell_who_is_behind()
            with suppress(Unavailable):
                self._mark(self._behind())
                revoked = self._revoked(followers)
                for follower in followers:
                    if (grant := follower.listener.grant) and grant.id in revoked:
                        follower.close()
            subscribed = self._subscriber.subscribed
            pause = POLL_SECONDS if subscribed else POLL_SECONDS_WITHOUT_REDIS
            self._clock.wait(self._stopped, pause)
        self._stop()

    def _tell_who_is_behind(self) -> None:
        now = self._clock.monotonic()
        with self._lock:
            for topic in self._topics.values():
                since = topic.drawing_since or self._stale.get(topic, now)
                for follower in topic.followers:
                    follower.tell_if_behind(now - since > BEHIND_SECONDS)

    def _behind(self) -> list[Topic]:
        with self._lock:
            topics = list(self._topics.values())
        versions = self._subscriber.versions({s for topic in topics for s in topic.scene.versions})
        return [topic for topic in topics if topic.scene.may_be_behind(versions)]

    def _revoked(self, followers: Iterable[Follower]) -> set[str]:
        grants = (each.listener.grant for each in followers)
        return self._subscriber.revoked({grant.id for grant in grants if grant})

    def _draw(self, *, urgent: bool) -> None:
        while not self.closing:
            self._work[urgent].clear()
            with self._lock:
                own = (topic for topic in self._stale if topic.urgent == urgent)
                topic = min(own, key=lambda each: each.quiet_until, default=None)
            now = time.monotonic()
            if topic is None or topic.quiet_until > now:
                self._work[urgent].wait(topic.quiet_until - now if topic else POLL_SECONDS)
                continue
            cpu = time.thread_time()
            self._refresh(topic)
            if not urgent:
                rest = min(REST * (time.thread_time() - cpu), LONGEST_REST_SECONDS)
                self._clock.wait(self._stopped, rest)

    def _refresh(self, topic: Topic) -> None:
        with self._lock:
            topic.drawing_since = self._stale.pop(topic)
            # Whoever joins from here on must not be shown what was loaded before they came.
            followers = list(topic.followers)
        try:
            if followers:
                self._set_scene(topic, topic.load())
                # Asked after the load, so that a revoked seat sees no card dealt since.
                topic.show(followers, self._revoked(followers))
        except Unavailable:
            topic.quiet_until = time.monotonic() + POLL_SECONDS
            with self._lock:
                self._stale[topic] = topic.drawing_since
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("the live streams of %s are ended", topic.name)
            for follower in followers:
                follower.close()
        finally:
            topic.drawing_since = None

    def _set_scene(self, topic: Topic, scene: Scene) -> None:
        with self._lock:
            if topic.followers and scene.notices != topic.scene.notices:
                self._unlist(topic)
                for notice in scene.notices:
                    self._listening.setdefault(notice, set()).add(topic)
                # One of the new notices may have come and gone during the load.
                self._stale.setdefault(topic, self._clock.monotonic())
            topic.scene = scene


def _drop_stalled(followers: Iterable[Follower]) -> None:
    for follower in followers:
        if follower.stalled:
            follower.close()
            follower.hang_up()


def _within_open_files(wanted: int) -> int:
    """Lower the limit on streams to leave files spare, so that moves can still connect."""
    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if files == resource.RLIM_INFINITY:
        return wanted
    return min(wanted, max(files - SPARE_FILES, files // 3))
