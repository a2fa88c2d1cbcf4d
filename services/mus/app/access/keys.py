"""Keep the server's one secret, and derive tokens and signing keys from it."""

import hmac
import os
import secrets
import tempfile
from base64 import b32encode, b64decode, b64encode
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV

from mus.app.ops.settings import Settings
from mus.audit.commitments import signed_commitment
from mus.audit.signing import Signer
from mus.rules.refusal import Refusal
from mus.store.disk import flush, flush_folder

KEY_FILE = "secret.key"
SHORTEST_KEY = 32


class Keys:
    def __init__(self, secret: str) -> None:
        if len(secret) < SHORTEST_KEY:
            raise Refusal(
                "weak_key", "the server key needs at least {least} characters", least=SHORTEST_KEY
            )
        self._secret = secret.encode()
        self.signer = Signer(self.derive("signing"))
        self._cipher = AESSIV(self.derive("sealing"))
        # Every view of a match carries its receipt, which changes only once a deal.
        self.receipt = lru_cache(maxsize=1024)(self.signer.receipt)
        self.commitment = lru_cache(maxsize=1024)(partial(signed_commitment, self.signer))

    @classmethod
    def load(cls, settings: Settings) -> "Keys":
        return cls(read_secret(settings))

    def derive(self, purpose: str, subject: bytes = b"") -> bytes:
        return hmac.digest(self._secret, purpose.encode() + b"\0" + subject, "sha256")

    def seal(self, scope: str, secret: bytes) -> str:
        """Encrypt what a public history must hold but not show. Equal secrets give equal texts."""
        return b64encode(self._cipher.encrypt(secret, [scope.encode()])).decode()

    def unseal(self, scope: str, sealed: str) -> bytes | None:
        """None unless this server sealed it, for this scope."""
        try:
            return self._cipher.decrypt(b64decode(sealed), [scope.encode()])
        except (InvalidTag, ValueError):
            return None

    def token(self, grant_id: str) -> str:
        """Derive a grant's token. So the database holds none, yet a slip can be printed again."""
        proof = b32encode(self.derive("token", grant_id.encode())[:20]).decode().lower()
        return f"{grant_id}_{proof}"

    def grant_id(self, token: str) -> str | None:
        """The grant that a token stands for, if this server made it."""
        grant_id = token.partition("_")[0]
        return grant_id if token.isascii() and same(token, self.token(grant_id)) else None


def same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def read_secret(settings: Settings) -> str:
    path = settings.data / KEY_FILE
    try:
        return settings.secret_key or path.read_text().strip()
    except FileNotFoundError:
        raise Refusal(
            "key_missing",
            "{path} is missing, and the database is useless without it: copy it from the original"
            " folder or from a backup, which is a zip file, or set MUS_SECRET_KEY",
            path=str(path),
        ) from None


def create_secret(path: Path) -> None:
    """Write a new secret and link it into place, so that of two first starts only one wins."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        print(secrets.token_hex(32), file=draft, flush=True)
        flush(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)
    flush_folder(path.parent)
