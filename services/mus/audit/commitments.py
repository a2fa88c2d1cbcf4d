"""Signed commitments to the secret of a shuffle or a draw, and what a seat added to a shuffle."""

from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from mus.audit.chain import framed
from mus.audit.signing import Signer

COMMITMENT_TAG = b"mus-commitment-1"


class Commitment(Struct, frozen=True):
    """The server's signed word that a secret with this SHA-256 will be the one used."""

    stream: str
    number: int
    """Which of a tournament's seeds, from 1. For a match it is 0."""

    commitment: str
    key_id: str
    signature: str

    def message(self) -> bytes:
        fields = (self.stream, str(self.number), self.commitment, self.key_id)
        return framed(COMMITMENT_TAG, *(field.encode() for field in fields))


class Contribution(Struct, frozen=True):
    """A phone's own note of the entropy that it sent once it had this commitment."""

    signed: Commitment
    seat: int
    entropy: str
    seated: bool = True
    """Whether the phone then got the seat. Another may have been quicker."""


def signed_commitment(signer: Signer, stream: str, number: int, commitment: str) -> Commitment:
    unsigned = Commitment(stream, number, commitment, signer.key_id, "")
    return replace(unsigned, signature=signer.sign(unsigned.message()))


def stored_entropy(text: str) -> str:
    """What a `seat_claimed` event holds of the text that a seat gave."""
    return sha256(text.encode()).hexdigest()
