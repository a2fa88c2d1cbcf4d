"""Which part of the guide each page's Help link opens."""

from flask import request

TOPICS = {
    "/new": "organisers#start",
    "/associations": "organisers#association",
    "/t/<t>/desk": "organisers#night",
    "/t/<t>/desk/announcement": "organisers#announce",
    "/t/<t>/desk/association": "organisers#association",
    "/t/<t>/desk/calendar": "organisers#league",
    "/t/<t>/desk/copy": "organisers#announce",
    "/t/<t>/desk/format": "organisers#start",
    "/t/<t>/desk/links": "organisers#room",
    "/t/<t>/desk/pairs": "organisers#start",
    "/t/<t>/desk/pairs/": "organisers#trouble",
    "/t/<t>/desk/phones": "organisers#room",
    "/t/<t>/desk/print": "organisers#room",
    "/t/<t>/desk/records": "organisers#trouble",
    "/t/<t>/desk/screens": "organisers#room",
    "/t/<t>/desk/settings": "organisers#announce",
    "/t/<t>/desk/signups": "organisers#book",
    "/t/<t>/desk/stages": "organisers#start",
    "/t/<t>/score": "organisers#night",
    "/t/<t>/share": "organisers#publish",
    "/m/<m>/desk": "organisers#trouble",
    "/m/<m>/score": "organisers#night",
    "/t/<t>/pairs/": "players#pair",
    "/t/<t>/signup": "players#signup",
    "/t/<t>/tables/": "players#pad",
    "/m/<m>/pad": "players#pad",
    "/m/<m>/seat": "players#seat",
    "/odds": "players#analysis",
    "/verify": "players#verify",
}
"""By how a page's route begins. The longest beginning counts."""


def help_address() -> str:
    route = request.url_rule.rule if request.url_rule else ""
    beginning = max(filter(route.startswith, TOPICS), key=len, default="")
    return f"/help/{TOPICS[beginning]}" if beginning else "/help"
