"""How the API has a refusal translated. It may not import the pages, which hold the catalogues."""

from flask import current_app

from mus.rules.refusal import Refusal

EXPLAINER = "mus.explain"


def in_its_language(refusal: Refusal) -> str | None:
    """The refusal in the language of its file; None if it has none, or the app has no pages."""
    explain = current_app.extensions.get(EXPLAINER)
    return str(explain(refusal)) if explain and refusal.language else None
