"""Make a database ready, and make or replace the admin's token."""

from contextlib import closing
from typing import NamedTuple

from mus.app.access.keys import KEY_FILE, create_secret
from mus.app.core.ids import GRANT_PREFIX, new_id
from mus.app.core.service import Service
from mus.app.ops.settings import Settings
from mus.rules.refusal import Conflict
from mus.store import schema
from mus.store.database import Database, Lock
from mus.store.grants import Grant

OPERATOR = "operator"


class Prepared(NamedTuple):
    admin_token: str
    is_new: bool


def prepare(settings: Settings) -> Prepared:
    """Migrate, check the server key and find the admin's token. Processes may do so at once."""
    _make_first_key(settings)
    with Service(settings) as service:
        schema.migrate(service.database)
        _check_key(service)
        if settings.admin_token:
            return Prepared(settings.admin_token, is_new=False)
        with service.database.transaction():
            service.database.lock(Lock.SCHEMA, "admin")
            if grant := service.grants.admin():
                return Prepared(service.keys.token(grant.id), is_new=False)
            return Prepared(_grant_admin(service), is_new=True)


def replace_admin_token(service: Service) -> str:
    if service.settings.admin_token:
        raise Conflict("admin_token_set", "MUS_ADMIN_TOKEN sets the admin's token: change it there")
    with service.database.transaction():
        service.database.lock(Lock.SCHEMA, "admin")
        if grant := service.grants.admin():
            service.grants.revoke(grant.id, revoked_by=OPERATOR)
        return _grant_admin(service)


def _grant_admin(service: Service) -> str:
    grant = Grant(new_id(GRANT_PREFIX), "admin")
    service.grants.add([grant], granted_by=OPERATOR)
    return service.keys.token(grant.id)


def _make_first_key(settings: Settings) -> None:
    """Make a key only for a database that has none: beside any other it would be a wrong one."""
    if settings.secret_key or (settings.data / KEY_FILE).exists():
        return
    with closing(Database(settings.database_url)) as database:
        if schema.bound_key(database) is None:
            create_secret(settings.data / KEY_FILE)


def _check_key(service: Service) -> None:
    """Refuse a database made under another key, since all its tokens and receipts would fail."""
    expected = schema.bind_key(service.database, service.keys.signer.key_id)
    if expected != service.keys.signer.key_id:
        raise Conflict(
            "wrong_key",
            "this database belongs to another server key ({expected}): set MUS_SECRET_KEY to it,"
            " or MUS_DATA to the folder that holds its secret.key",
            expected=expected,
        )
