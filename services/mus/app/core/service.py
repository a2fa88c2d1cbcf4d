"""The one place where the parts are wired together. Make it after any fork."""

from mus.app.access.keys import Keys
from mus.app.access.rates import Rates
from mus.app.core import stored_match
from mus.app.core.cache import Recent
from mus.app.core.repository import Repository
from mus.app.core.texts import TextCache
from mus.app.displays.fanout.broadcaster import Broadcaster
from mus.app.ops.settings import Settings
from mus.app.projections.wakeups import Waker
from mus.audit.chain import Record
from mus.audit.encoding import MATCH_CODEC, TOURNAMENT_CODEC
from mus.store.database import Database
from mus.store.events import EventStore
from mus.store.grants import Grant, Grants
from mus.store.outbox import Outbox
from mus.store.read_models import Document, ReadModels
from mus.store.redis_client import RedisClient
from mus.store.streams import Streams
from mus.store.subscriber import Subscriber
from mus.store.texts import Texts
from mus.store.webhooks import Webhooks
from mus.tournament import decider
from mus.tournament.events import Event
from mus.tournament.state import Tournament


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.keys = Keys.load(settings)
        self.database = Database(settings.database_url)
        self.redis = RedisClient(settings.redis_url)
        self.waker = Waker(settings.redis_url, self.redis)
        self.events = EventStore(self.database)
        self.streams = Streams(self.database)
        self.texts = Texts(self.database)
        self.grants = Grants(self.database)
        self.grants_seen: Recent[str, Grant] = Recent(10_000)
        self.rates = Rates(settings, self.keys, self.grants, self.redis)
        self.read_models = ReadModels(self.database)
        self.documents_seen: Recent[tuple[str, str], Document] = Recent(16 * 2**20)
        self.webhooks = Webhooks(self.database)
        self.outbox = Outbox(self.database)
        self.subscriber = Subscriber(self.database, self.redis)
        self.broadcaster = Broadcaster(self.subscriber, settings.max_streams)
        self.text_cache = TextCache(self.texts)
        self.matches = Repository(self.events, MATCH_CODEC, stored_match.step, events_kept=100_000)
        # As far as webhooks have been told, which is behind `matches`.
        self.matches_told = Repository(
            self.events, MATCH_CODEC, stored_match.step, events_kept=50_000
        )
        self.tournaments = Repository(self.events, TOURNAMENT_CODEC, _step, events_kept=250_000)

    def close(self) -> None:
        self.broadcaster.close()
        self.waker.close()
        self.redis.close()
        self.database.close()

    def __enter__(self) -> "Service":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _step(state: Tournament | None, event: Event, _: Record) -> Tournament:
    return decider.evolve(state, event)
