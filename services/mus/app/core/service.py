"""Wire the parts together. Make the service after any fork, since it holds connections."""

from collections.abc import Hashable
from typing import Any

from mus.analysis.match_analysis import METHOD
from mus.app.access.keys import Keys
from mus.app.access.rates import Rates
from mus.app.core.cache import BoundedCache
from mus.app.core.clock import Clock
from mus.app.core.kept_documents import KeptDocument
from mus.app.core.kinds import ASSOCIATION, KINDS, MATCH, TOURNAMENT, E, S, StreamKind, kind_of
from mus.app.core.repository import Repository
from mus.app.core.right_of_way import RightOfWay
from mus.app.core.shared_work import SharedWork
from mus.app.core.texts import TextCache
from mus.app.displays.fanout.broadcaster import Broadcaster
from mus.app.ops.settings import Settings
from mus.app.projections.wakeups import Waker
from mus.audit.statements import PairNames, Statement
from mus.store.analyses import Analyses
from mus.store.backups import BackupFolders
from mus.store.database import Database
from mus.store.disk import DatabaseDisk
from mus.store.events import EventStore
from mus.store.facts import FactTables
from mus.store.grants import Grant, Grants
from mus.store.holdings import AssociationJobs, Holdings
from mus.store.mirrors import Mirrors
from mus.store.outbox import Outbox
from mus.store.people import PeopleTables
from mus.store.printed_codes import PrintedCodes
from mus.store.publications import PublicationTable
from mus.store.ratings import RatingTables
from mus.store.read_models import ReadModels
from mus.store.redis_client import RedisClient
from mus.store.seasons import SeasonTables
from mus.store.signups import Signups
from mus.store.streams import Streams
from mus.store.styles import Styles
from mus.store.subscriber import Subscriber
from mus.store.texts import Texts
from mus.store.webhooks import Webhooks
from mus.tournament.memo import Memo
from mus.tournament.state import Tournament


class Service:
    def __init__(self, settings: Settings, clock: Clock | None = None) -> None:
        self.settings = settings
        self.clock = clock or Clock()
        self.keys = Keys.load(settings)
        self.redis = RedisClient(settings.redis_url)
        cluster = settings.data / "postgres" if settings.own_postgres else None
        self.disk = DatabaseDisk(cluster, self.redis)
        self.database = Database(settings.database_url, disk=self.disk)
        self.backups = BackupFolders(settings.data, settings.backup_folder, self.keys.signer.key_id)
        self.waker = Waker(settings.redis_url, self.redis)
        self.events = EventStore(self.database)
        self.streams = Streams(self.database)
        self.texts = Texts(self.database)
        self.grants = Grants(self.database)
        self.grants_seen: BoundedCache[str, Grant] = BoundedCache(10_000)
        self.statements: BoundedCache[tuple[bytes, PairNames], Statement] = BoundedCache(1024)
        self.rates = Rates(settings, self.keys, self.grants, self.redis, self.clock)
        self.read_models = ReadModels(self.database)
        self.analyses = Analyses(self.database, METHOD)
        self.styles = Styles(self.database, METHOD)
        self.documents_seen: BoundedCache[tuple[str, str], KeptDocument] = BoundedCache(
            16 * 2**20, lambda document: document.size
        )
        self.views_made: BoundedCache[Hashable, tuple[Hashable, Any]] = BoundedCache(32)
        """The latest of each view that pages share, with the version that it was made for."""
        self.right_of_way = RightOfWay()
        self.shared_work = SharedWork(self.documents_seen.clear)
        self.printed_codes = PrintedCodes(self.database)
        self.memos: BoundedCache[str, tuple[Memo, int]] = BoundedCache(
            16 * 2**20, lambda kept: min(kept[1], 12 * 2**20)
        )
        """Each tournament's latest memo, with the size of the documents that were made from it.

        The largest league leaves room for others: if they took turns, neither would be remembered.
        """
        self.signups = Signups(self.database)
        self.holdings = Holdings(self.database)
        self.association_jobs = AssociationJobs(self.database)
        self.people = PeopleTables(self.database)
        self.ratings = RatingTables(self.database)
        self.seasons = SeasonTables(self.database)
        self.facts = FactTables(self.database)
        self.facts_stored: BoundedCache[str, Tournament] = BoundedCache(
            TOURNAMENT.events_cached, lambda state: state.seq
        )
        """The state from which this process last stored each tournament's facts."""
        self.mirrors = Mirrors(self.database)
        self.local_scopes: BoundedCache[str, bool] = BoundedCache(10_000)
        """Tournaments that are known to be no mirrors."""
        self.publications = PublicationTable(self.database)
        self.webhooks = Webhooks(self.database)
        self.outbox = Outbox(self.database)
        self.subscriber = Subscriber(self.database, self.redis)
        self.broadcaster = Broadcaster(self.subscriber, settings.max_streams, self.clock)
        self.text_cache = TextCache(self.texts)
        self._repositories = {
            kind: Repository(kind, self.events, self.text_cache) for kind in KINDS
        }
        self.matches = self.repository(MATCH)
        self.tournaments = self.repository(TOURNAMENT)
        self.associations = self.repository(ASSOCIATION)
        self.matches_notified = Repository(MATCH, self.events, self.text_cache)
        """Each match as far as webhooks have been told of it, which is behind `matches`."""

    def repository(self, kind: StreamKind[S, E]) -> Repository[S, E]:
        return self._repositories[kind]

    def repository_of(self, stream: str) -> Repository[Any, Any]:
        return self._repositories[kind_of(stream)]

    def close(self) -> None:
        self.broadcaster.close()
        self.shared_work.drop_files()
        self.waker.close()
        self.redis.close()
        self.database.close()

    def __enter__(self) -> "Service":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
