"""An association, driven through the API."""

from mus.app.projections.rebuild import rebuild_read_models
from mus.store.ledger import Ledger
from tests.support.api import Cup

TABLES = (
    "holdings",
    "person_links",
    "tournament_facts",
    "players",
    "results",
    "people",
    "season_lines",
)


class Club:
    def __init__(self, api, name="Txoko", *, created=None):
        """`created` is the reply that made an association which is there already."""
        created = created or api.post("/associations", {"name": name})
        self.api = api
        self.id = created["id"]
        self.path = f"/associations/{self.id}"
        self.secretary = created["secretary_token"]

    def cup(self, *pairs, start=True, **settings):
        """Each pair is "One Name/Other Name". They are seeded in this order."""
        body = {"name": "Cup", "draw": "seeded", **settings}
        cup = Cup(self.api, self.api.post("/tournaments", body, token=self.secretary))
        for pair in pairs:
            cup.enter(*pair.split("/"))
        if start:
            self.api.post(f"{cup.path}/start")
        return cup

    def post(self, part, body=None, **options):
        return self.api.post(self.path + part, body, token=self.secretary, **options)

    def refusal(self, part, body=None):
        return self.api.send("POST", self.path + part, body, token=self.secretary).json["code"]

    def read(self, part, *, as_secretary=False, **query):
        token = self.secretary if as_secretary else None
        return self.api.fresh(self.path + part, token=token, **query)

    def names(self, **query):
        return [person["name"] for person in self.read("/people", **query)["items"]]

    def everyone(self):
        return [self.read(f"/people/{each['id']}") for each in self.read("/people")["items"]]

    def person(self, name, **options):
        [found] = [it for it in self.read("/people", **options)["items"] if it["name"] == name]
        return self.read(f"/people/{found['id']}", **options)

    def questions(self):
        return self.read("/questions", as_secretary=True)["items"]

    def ledger(self):
        """Only on `local`."""
        self.api.work()
        return Ledger(self.api.service.database, self.id)


def people_in(cup):
    """The person of each player, by name."""
    pairs = cup.read("/pairs")["items"]
    players = (it for pair in pairs for it in (*pair["former_players"], *pair["players"]))
    return {player["name"]: player["person"] for player in players}


def stored_rows(local, tables=TABLES):
    local.work()
    rows = local.service.database.rows
    return {table: sorted(rows(f"SELECT * FROM {table}"), key=repr) for table in tables}


def rebuilt_rows(local):
    for table in TABLES:
        local.service.database.run(f"DELETE FROM {table}")
    assert not any(each.fault for each in rebuild_read_models(local.service))
    return stored_rows(local)
