"""The guide for organisers and for players."""

from flask import Blueprint, render_template

blueprint = Blueprint("guide", __name__)


@blueprint.get("/help")
def contents() -> str:
    return render_template("help/contents.html")


@blueprint.get("/help/<any(organisers, players):reader>")
def guide(reader: str) -> str:
    return render_template(f"help/{reader}.html")
