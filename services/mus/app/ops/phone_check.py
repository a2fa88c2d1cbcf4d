"""Find out whether a phone can reach the server: it opens an address that only the desk shows."""

from mus.app.access import roles
from mus.app.access.keys import same
from mus.app.core.context import RequestContext
from mus.app.core.service import Service
from mus.app.ops.addresses import read_lan
from mus.app.ops.settings import LOOPBACK, is_within, parse_address
from mus.rules.refusal import NotFound

REMEMBERED_SECONDS = 3600


def check_code(context: RequestContext, tournament_id: str, attempt: str, url: str) -> str:
    """The code for one try at one of the server's addresses."""
    roles.require_organiser(context, tournament_id)
    keys = context.service.keys
    name = keys.derive("phone check", f"{attempt} {url}".encode(errors="replace")).hex()[:10]
    return name + _proof(context.service, name)


def answer_check(service: Service, code: str, caller: str | None) -> bool:
    """Note that the code was opened, and say whether that counts: the laptop itself does not."""
    if not same(code[10:], _proof(service, code[:10])):
        raise NotFound("check_not_found", "this code is not one of this server’s")
    if _is_this_machine(service, caller):
        return False
    service.redis.note(f"phone:{code}", "seen", REMEMBERED_SECONDS)
    return True


def is_answered(service: Service, code: str) -> bool:
    return service.redis.noted(f"phone:{code}") is not None


def _proof(service: Service, name: str) -> str:
    """Signed, so that a stranger cannot fill Redis with codes."""
    return service.keys.derive("phone proof", name.encode(errors="replace")).hex()[:14]


def _is_this_machine(service: Service, caller: str | None) -> bool:
    lan = read_lan(service.settings)
    own = lan.addresses if lan else ()
    return is_within(caller, LOOPBACK) or str(parse_address(caller)) in own
