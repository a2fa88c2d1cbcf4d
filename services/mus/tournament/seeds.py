"""The seeds that a tournament has revealed, one for its first draw and one for each redraw."""

from hashlib import sha256

from msgspec import Struct

from mus.rules.shuffle import commitment_to

MAX_CALLED_NUMBER = 10**12 - 1


class RevealedSeed(Struct, frozen=True):
    """A secret that the server was committed to, and the seed that it gave."""

    commitment: str
    secret: str
    called_number: int | None
    """Called out in the hall after the commitment, so that no secret could be chosen to suit."""

    seed: str

    @classmethod
    def of(cls, secret: str, called_number: int | None) -> "RevealedSeed":
        seed = secret
        if called_number is not None:
            seed = sha256(bytes.fromhex(secret) + str(called_number).encode()).hexdigest()
        return cls(commitment_to(secret), secret, called_number, seed)
