"""The floor: the least that Flask can do for each job, under the product's gunicorn settings."""

import os
import subprocess
import sys
from contextlib import contextmanager

from mus.cli.http_server import HttpServer
from mus.cli.launcher import network


def create_floor():
    import atexit
    import json
    from queue import SimpleQueue
    from threading import Thread

    from flask import Flask, Response, request
    from marshmallow import Schema, fields
    from psycopg_pool import ConnectionPool
    from redis import Redis

    app = Flask(__name__)
    pool = ConnectionPool(
        os.environ["DATABASE"], max_size=8, kwargs={"autocommit": True}, open=True
    )
    atexit.register(pool.close)
    redis = Redis.from_url(os.environ["REDIS"])
    schema = Schema.from_dict(
        {"type": fields.String(required=True), "seat": fields.Integer(), "stones": fields.Integer()}
    )()
    listeners = {}

    @app.post("/insert")
    def insert():
        move = json.dumps(schema.load(request.get_json()))
        with pool.connection() as connection:
            connection.execute("INSERT INTO floor (body) VALUES (%s)", (move,))
        return {"stored": True}

    @app.get("/cached/<key>")
    def cached(key):
        return Response(redis.get(f"floor:{key}"), content_type="application/json")

    @app.get("/api/v1/matches/<topic>/stream")
    def stream(topic):
        queue = SimpleQueue()
        queue.put(b'data: {"seq":0}\n\n')
        listeners.setdefault(topic.encode(), []).append(queue)
        return Response(iter(queue.get, None), content_type="text/event-stream")

    def fan_out():
        subscription = redis.pubsub(ignore_subscribe_messages=True)
        subscription.subscribe("floor")
        for message in subscription.listen():
            topic, frame = message["data"].split(b" ", 1)
            for queue in listeners.get(topic, ()):
                queue.put(frame)

    Thread(target=fan_out, daemon=True).start()
    return app


class FloorServer(HttpServer):
    def load_config(self):
        # These import the product and clear up after its metrics.
        for hook in ("on_starting", "child_exit", "on_exit"):
            del self._settings[hook]
        super().load_config()

    def load(self):
        return create_floor()


@contextmanager
def floor_server(settings):
    """Gives its port."""
    with network.reserve("127.0.0.1", 0) as listener:
        network.listen(listener)
        process = subprocess.Popen(
            [sys.executable, "-m", __name__, str(listener.fileno())],
            env=os.environ | {"DATABASE": settings.database_url, "REDIS": settings.redis_url},
            pass_fds=[listener.fileno()],
        )
        try:
            yield listener.getsockname()[1]
        finally:
            process.terminate()
            process.wait(30)


if __name__ == "__main__":
    FloorServer(int(sys.argv[1]), processes=2).run()
