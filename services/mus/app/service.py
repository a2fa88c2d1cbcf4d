"""The one place where the parts are wired together. Make it after any fork."""

from mus.app import play
from mus.app.fanout.switchboard import Switchboard
from mus.app.folding import Folds
from mus.app.keys import Keys
from mus.app.names import Names
from mus.app.rates import Rates
from mus.app.recent import Recent
from mus.app.settings import Settings
from mus.app.waking import Waker
from mus.audit.chain import Record
from mus.audit.encoding import MATCH_CODEC, TOURNAMENT_CODEC
from mus.store.database import Database
from mus.store.events import EventStore
from mus.store.grants import Grant, Grants
from mus.store.hub import Hub
from mus.store.outbox import Outbox
from mus.store.read_models import Document, ReadModels
from mus.store.streams import Streams
from mus.store.texts import Texts
from mus.store.watching import Watch
from mus.store.webhooks import Webhooks
from mus.tournament import tournament
from mus.tournament.events import Event
from mus.tournament.state import Tournament


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.keys = Keys.load(settings)
        self.database = Database(settings.database_url)
        self.hub = Hub(settings.redis_url)
        self.waker = Waker(settings.redis_url, self.hub)
        self.events = EventStore(self.database)
        self.streams = Streams(self.database)
        self.texts = Texts(self.database)
        self.grants = Grants(self.database)
        self.grants_seen: Recent[str, Grant] = Recent(10_000)
        self.rates = Rates(settings, self.keys, self.grants, self.hub)
        self.read_models = ReadModels(self.database)
        self.documents_seen: Recent[tuple[str, str], Document] = Recent(16 * 2**20)
        self.webhooks = Webhooks(self.database)
        self.outbox = Outbox(self.database)
        self.watch = Watch(self.database, self.hub)
        self.switchboard = Switchboard(self.watch, settings.max_streams)
        self.names = Names(self.texts)
        self.matches = Folds(self.events, MATCH_CODEC, play.step, events_kept=100_000)
        # As far as webhooks have been told, which is behind `matches`.
        self.matches_told = Folds(self.events, MATCH_CODEC, play.step, events_kept=50_000)
        self.tournaments = Folds(self.events, TOURNAMENT_CODEC, _step, events_kept=250_000)

    def close(self) -> None:
        self.switchboard.close()
        self.waker.close()
        self.hub.close()
        self.database.close()

    def __enter__(self) -> "Service":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _step(state: Tournament | None, event: Event, _: Record) -> Tournament:
    return tournament.evolve(state, event)
