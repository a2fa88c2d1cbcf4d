"""A tournament that takes sign-ups, and what tests do with its entry book."""


class Book:
    def __init__(self, api, pairs=0, *, private=False, **terms):
        self.api = api
        self.cup = api.tournament(pairs, start=False, private=private, signup=terms)
        self.id, self.path = self.cup.id, f"{self.cup.path}/signups"

    def send(self, *players, token=None, key=None, **details):
        body = {"players": players, **details}
        return self.api.send("POST", self.path, body, token=token, key=key)

    def sign_up(self, *players, **options):
        reply = self.send(*players, **options)
        assert reply.status == 201, reply.data
        return reply.json

    def fill(self, count):
        return [self.sign_up(f"Iker {n}", f"Maite {n}") for n in range(count)]

    def own(self, method, signup, body=None):
        return self.api.send(method, f"{self.path}/{signup['id']}", body, token=signup["token"])

    def mark(self, signup, **change):
        return self.api.patch(f"{self.path}/{signup['id']}", change)

    def terms(self, **change):
        return self.api.patch(self.cup.path, {"signup": change})["signup"]

    def enter(self, **choice):
        return self.api.post(f"{self.path}/enter", choice)["items"]

    def read(self):
        return self.api.get(self.path, token=self.cup.organiser, limit=1000)

    def column(self, name="status"):
        return [row[name] for row in self.read()["items"]]

    def upload(self, data, **query):
        data = data.encode() if isinstance(data, str) else data
        return self.api.send("POST", f"{self.path}/import", data, token=self.api.admin, **query)
