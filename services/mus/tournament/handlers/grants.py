"""Record who was given a token and who lost one, so that a verifier can check their rights."""

from mus.tournament import events as e
from mus.tournament.commands import GrantTokens, RevokeTokens
from mus.tournament.handlers.decision import Decision


def grant(decision: Decision, command: GrantTokens) -> None:
    if command.grants:
        decision.emit(e.TokensGranted(command.grants))


def revoke(decision: Decision, command: RevokeTokens) -> None:
    if valid := tuple(each for each in command.ids if each not in decision.state.revoked):
        decision.emit(e.TokensRevoked(valid))
