"""Say in plain words what a report does not prove, and what it warns of."""

from collections.abc import Iterable

from flask_babel import gettext as _

from mus.audit.faults import Remark


def told(remarks: Iterable[Remark]) -> list[str]:
    """A sentence for each, but none twice."""
    templates = sentences()
    return [*dict.fromkeys(templates[each.code].format(**each.params) for each in remarks)]


def sentences() -> dict[str, str]:
    """By code, with the remark's parameters in braces. A test holds these to the verifier's."""
    return _of_signatures() | _of_chance() | _warnings()


def _of_signatures() -> dict[str, str]:
    return {
        "no_key": _(
            "That the key is the club’s. Anyone can sign a file: give the key that you noted, or "
            "the evidence that a phone saved."
        ),
        "no_receipt": _(
            "That the operator did not rewrite the history and sign it again. Only a receipt that "
            "was kept at the time can show that."
        ),
        "beyond_receipts": _("That nothing was rewritten beyond what your receipts cover."),
        "grants_not_recorded": _(
            "Who had which role. This history began before that was recorded, so the roles are "
            "the server’s word."
        ),
        "subjects_unknown": _("That each table, pair and seat kept to its own matches."),
        "withheld": _(
            "Anything about a match still in play, or a tournament not yet drawn. The export "
            "withholds those."
        ),
    }


def _of_chance() -> dict[str, str]:
    return {
        "no_commitment": _(
            "That draw {number} was made from the secret that was sealed beforehand. Compare its "
            "fingerprint with the one that was shown."
        ),
        "no_called_number": _(
            "That the operator did not choose the chance behind draw {number}: no number was "
            "called in the hall."
        ),
        "called_number": _(
            "That {called} was the number called in the hall, and that nobody could guess it."
        ),
        "no_pairing_lots": _(
            "That the later rounds of stage {stage} were not picked among equally good ones."
        ),
        "no_contribution": _(
            "That the operator did not choose the cards of the matches dealt on phones for which "
            "no phone’s evidence counts ({count})."
        ),
        "entropy_unused": _(
            "That the chance which a phone kept for match {stream} went into any shuffle. Its "
            "seat went to another phone, was freed or was taken late, or nothing was dealt."
        ),
        "hand_draws": _("That the draws made by hand were left to chance."),
    }


def _warnings() -> dict[str, str]:
    return {
        "time_ran_backwards": _(
            "The clock goes back by {seconds} s at event {version} of {stream}. A laptop’s clock "
            "can do that by itself."
        ),
        "used_after_revocation": _(
            "Event {version} of {stream} was made with a link that had been revoked by then, "
            "going by the clock."
        ),
    }
