"""Ed25519 signatures and receipts, which let others hold the operator to a chain's head."""

from hashlib import sha256

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Struct

from mus.audit.chain import framed

RECEIPT_TAG = b"mus-receipt-1"


class Receipt(Struct, frozen=True):
    """The server's signed statement that a chain had this hash at this public `seq`."""

    match: str
    seq: int
    hash: str
    key_id: str
    signature: str

    def message(self) -> bytes:
        fields = (self.match, str(self.seq), self.hash, self.key_id)
        return framed(RECEIPT_TAG, *(field.encode() for field in fields))


def key_id(public_key: bytes) -> str:
    return sha256(public_key).hexdigest()[:32]


def is_signed(public_key: bytes, message: bytes, signature: str) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(public_key).verify(bytes.fromhex(signature), message)
    except (InvalidSignature, ValueError):
        return False
    return True


class Signer:
    def __init__(self, seed: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(seed)
        self.public_key = self._key.public_key().public_bytes_raw()
        self.key_id = key_id(self.public_key)

    def sign(self, message: bytes) -> str:
        return self._key.sign(message).hex()

    def receipt(self, match: str, seq: int, head: bytes) -> Receipt:
        unsigned = Receipt(match, seq, head.hex(), self.key_id, "")
        return Receipt(match, seq, unsigned.hash, self.key_id, self.sign(unsigned.message()))
