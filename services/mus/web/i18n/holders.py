"""Name whoever holds a link, in the reader's language."""

from flask_babel import gettext as _


def role_name(role: str, table: int | None = None, pair: str | None = None) -> str:
    """Name a role, or the very table or pair if it is given."""
    if role == "table" and table:
        return str(_("Table %(number)s", number=table))
    if role == "pair" and pair:
        return pair
    names = {
        "admin": _("Admin"),
        # Translators: who runs a club's or a federation's tournaments and keeps its records.
        "secretary": _("Secretary"),
        "organiser": _("Organiser"),
        # Translators: a helper who enters results, and does nothing else.
        "scorer": _("Scorer"),
        "table": _("Table"),
        "pair": _("Pair"),
        "seat": _("Seat"),
        "viewer": _("Viewer"),
        "signup": _("Sign-up"),
    }
    return str(names[role])


def holder(role: str, label: str | None, table: int | None = None, pair: str | None = None) -> str:
    """Name a link by its label, if it has one, and its role: "Miren (Scorer)"."""
    name = role_name(role, table, pair)
    return f"{label} ({name})" if label else name
