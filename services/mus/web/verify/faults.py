"""Say in plain words why a check did not pass. A test holds these to the verifier's codes."""

from flask_babel import gettext as _

from mus.audit.faults import ReportedFault


def is_proof(fault: ReportedFault) -> bool:
    """Whether something is shown to be wrong, and not merely left unchecked."""
    return fault.code not in _undecided()


def heading(fault: ReportedFault) -> str:
    if fault.code == "two_histories":
        return str(_("The server has signed two histories"))
    return str(_("Not verified") if is_proof(fault) else _("Could not be checked"))


def sentence(fault: ReportedFault) -> str:
    told = sentences().get(fault.code) or _("The file contradicts itself.")
    if fault.params.get("unless_older"):
        told += " " + _("An export that is older than the receipt would explain it: get a new one.")
    return str(told)


def sentences() -> dict[str, str]:
    return _undecided() | _of_evidence() | _of_the_file() | _of_the_history() | _of_rights()


def _undecided() -> dict[str, str]:
    too_new = _("The export was made by a newer release of Mus. Check it on a newer server.")
    return {
        "no_export": _(
            "The file given as the export is not one. Download the signed export again."
        ),
        "export_too_new": too_new,
        "event_too_new": too_new,
        "unreadable_receipt": _(
            "One of the receipts cannot be read. Give the file as it was saved, or the whole text "
            "of the QR code."
        ),
        "export_needed": _(
            "These receipts do not contradict each other. That does not show that the history "
            "still agrees with them: add the signed export."
        ),
        "public_key_needed": _(
            "These receipts disagree, but their signatures cannot be checked. Add the signed "
            "export, or the server’s whole public key."
        ),
        "receipt_of_another": _("This receipt is of another tournament or match than the export."),
        "receipt_not_checkable": _(
            "The export does not reach the moment of this receipt yet. Get a new export once the "
            "match is over. If none ever agrees with the receipt, its history is being hidden."
        ),
        "commitment_not_checkable": _(
            "The secret of a sealed shuffle or draw is not in this export yet. Get a new export "
            "later. If none ever holds it, its history is being hidden."
        ),
        "check_too_long": _("The files take more work than this server gives to one check."),
        "check_needs_memory": _("The files take more memory than this server gives to one check."),
        "report_too_large": _("The report would be longer than this server keeps."),
        "check_timed_out": _("The server was too busy to finish the check. Try again later."),
        "checks_away": _("The check broke off. Try again later."),
        "check_failed": _("The check broke off. Try again later."),
    }


def _of_evidence() -> dict[str, str]:
    not_signed = _(
        "Something that you kept is not signed with the same key. It is from another server, or "
        "it or the export has been changed."
    )
    return {
        "two_histories": _(
            "The same key has signed two histories that cannot both be true. The history was "
            "rewritten, or the server was put back to an earlier backup. Keep the files: they are "
            "the proof."
        ),
        "other_key": _("The export is signed with another key than the one that you gave or kept."),
        "receipt_not_signed": not_signed,
        "statement_not_signed": not_signed,
        "commitment_not_signed": not_signed,
        "receipt_contradicted": _(
            "The server signed a receipt for another history than the one in this export. The "
            "history has been rewritten."
        ),
        "receipt_misplaced": _("The export holds one match’s receipt in the place of another’s."),
        "statement_contradicted": _(
            "The server signed another score, or other players, than the history has at that "
            "moment."
        ),
        "statement_name_unknown": _(
            "The server signed a name for a pair that the export does not know. The history has "
            "been rewritten, unless the export is older than the receipt."
        ),
        "commitment_contradicted": _(
            "A shuffle or a draw was made from another secret than the one that was sealed."
        ),
        "entropy_replaced": _(
            "A phone took a seat, but the chance that it added to the shuffle is not in the "
            "history."
        ),
    }


def _of_the_file() -> dict[str, str]:
    damaged = _("The file is damaged, or has been edited. Download it again.")
    return {
        "unreadable_line": damaged,
        "out_of_place": damaged,
        "not_hexadecimal": damaged,
        "cut_short": _("The file is cut short. Download it again."),
        "wrong_signature": _("The file was changed after the server signed it."),
        "broken_chain": _("An event has been changed, removed or added since it was recorded."),
        "stream_twice": _("A match or the tournament is in the file twice."),
        "foreign_stream": _("The file holds a history that belongs to another tournament."),
        "other_tournament": _("The file holds a history that belongs to another tournament."),
        "no_tournament": _("The file holds a match without its tournament."),
        "unknown_stream": _("The file holds a match that the tournament never drew."),
        "stream_left_out": _("The history of a match, or of the tournament, has been left out."),
        "text_missing": _("A name or a reason has been left out of the file."),
        "text_blanked": _("A name or a reason is blank, though no erasure is on record."),
        "text_swapped": _("A name or a reason has been swapped for another."),
        "results_left_out": _("The bracket and the standings have been left out of the file."),
        "other_results": _("The bracket or the standings are not what the results come to."),
    }


def _of_the_history() -> dict[str, str]:
    return {
        "against_the_rules": _("A move, a score, a shuffle or a draw does not follow the rules."),
        "not_as_drawn": _("A match has other pairs, players or rules than the draw gave it."),
        "other_players": _("A match was played by other players than the tournament says."),
        "unknown_substitute": _("A match has a substitute that the tournament does not know."),
        "other_result": _("The tournament has another result than the match itself."),
        "settled_otherwise": _("The tournament has another result than the match itself."),
        "settled_on_other_hash": _("A match’s history was changed after its result was settled."),
    }


def _of_rights() -> dict[str, str]:
    return {
        "no_right": _("Somebody made a change that their role does not allow."),
        "other_actor": _(
            "The consequence of a change is put down to somebody who did not make it."
        ),
        "actor_missing": _("The file does not say who made one of the changes."),
        "actor_twice": _("The file gives one link two different roles."),
        "actor_misdescribed": _("The file gives a link other rights than it was granted."),
        "never_granted": _("A change was made with a link that had never been granted."),
        "revoked_actor": _("A change was made with a link that had been revoked."),
    }
