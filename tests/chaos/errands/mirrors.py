"""Tournaments that come from, and go to, a second server. No fault strikes that one."""

from tests.chaos.desks import admin, association, tournament


def hold_mirrors(clerk, peer):
    club, kept, doomed = association(clerk), peer.tournament(2), peer.tournament(2)
    for cup in (kept, doomed):
        club.do_loosely("receive a mirror", "POST /mirrors", _export(peer, cup), scope=cup.id)
    update = _export(peer, kept.play_out())
    club.do_loosely("update a mirror", "POST /mirrors", update, scope=kept.id)
    admin(clerk).do_loosely("delete a mirror", f"DELETE /mirrors/{doomed.id}", scope=doomed.id)
    assert sorted(person["wins"] for person in club.items("./people")) == [0, 0, 1, 1]


def publish(clerk, peer):
    """A worker sends them, whenever it can."""
    destination = {"url": peer.url, "token": peer.admin}
    kept, stopped = tournament(clerk, 2), tournament(clerk, 2)
    kept.start()
    for cup in (kept.play_out(), stopped):
        cup.do_loosely("publish a tournament", "PUT ./publication", destination)
    stopped.do_loosely("stop publishing", "DELETE ./publication")


def _export(peer, cup):
    cup.read()
    return peer.send("GET", f"{cup.path}/export", token=peer.admin).data
