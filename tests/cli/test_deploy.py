"""All of deploy/ that runs without a container engine: the role, both roles, and the proxy."""

import json
import os
import re
import secrets
import shutil
import socket
import ssl
import subprocess
import tempfile
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPSConnection
from pathlib import Path

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from mus.app.core.service import Service
from mus.app.ops.settings import Settings
from mus.cli.archive import read_backup
from mus.cli.client import Client
from mus.cli.launcher.network import answers
from mus.cli.launcher.processes import wait_until
from mus.cli.launcher.programs import find_postgres_tool
from mus.cli.simulation.organiser import Organiser
from mus.cli.simulation.plan import Plan
from tests.cli.evening import Caller
from tests.support.api import Api, LocalApi
from tests.support.programs import require_program
from tests.support.servers import ADMIN_TOKEN, MUS, PATIENCE, clean_environment, run_mus
from tests.support.streams import Frames

DEPLOY = Path(__file__).parents[2] / "deploy"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def environment(backends, tmp_path_factory):
    """As compose.yaml does it: the owner migrates and grants, and the rest log in as the role."""
    password = "it's a $ecret"
    with backends.database() as owner, backends.redis() as redis_url:
        env = {
            "MUS_DATA": str(tmp_path_factory.mktemp("role")),
            "MUS_REDIS_URL": redis_url,
            "MUS_SECRET_KEY": secrets.token_hex(32),
            "MUS_ADMIN_TOKEN": ADMIN_TOKEN,
        }
        assert run_mus("migrate", env={**env, "MUS_DATABASE_URL": owner}).returncode == 0
        psql = [find_postgres_tool("psql", 15), owner, "-X", "--file", DEPLOY / "app-role.sql"]
        for _ in range(2):  # It is run again at every upgrade.
            subprocess.run(psql, env={**os.environ, "MUS_APP_PASSWORD": password}, check=True)
        yield {**env, "MUS_DATABASE_URL": make_conninfo(owner, user="mus_app", password=password)}


@pytest.fixture(scope="module")
def apis(environment):
    """Two APIs and two workers, which share only Postgres and Redis."""
    ports = [free_port(), free_port()]
    urls = [f"http://127.0.0.1:{port}" for port in ports]
    commands = [["api", "--port", str(port), "--api-processes", "1"] for port in ports]
    with ExitStack() as roles:
        processes = [
            roles.enter_context(running([*MUS, *role], env=clean_environment(**environment)))
            for role in (*commands, ["worker"], ["worker"])
        ]
        assert wait_until(lambda: all(answers(f"{u}/readyz") for u in urls), PATIENCE, every=0.1)
        yield urls
        for process in processes:  # All at once, which is quicker.
            process.terminate()


@pytest.fixture
def proxy(apis, tmp_path, monkeypatch):
    port = free_port()
    config, tls = local_nginx_config(tmp_path, port, apis), self_signed(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
    with running([require_program("nginx"), "-e", "stderr", "-c", config, "-g", "daemon off;"]):
        assert wait_until(lambda: is_listening(port), PATIENCE)
        yield Caller(f"https://127.0.0.1:{port}", ADMIN_TOKEN, tls=tls)


def test_the_service_works_under_the_restricted_role(apis, environment):
    admin = Caller(apis[0], ADMIN_TOKEN)
    tournament = admin.play_a_final()
    assert "Iñaki" in admin.champion(tournament)

    rebuild = run_mus("rebuild", env=environment)

    assert rebuild.returncode == 0, rebuild.stderr
    assert "Iñaki" in admin.champion(tournament)


def test_the_role_receives_and_deletes_a_mirror(apis, local):
    cup, server = local.tournament(2).play_out(), Api(apis[0], ADMIN_TOKEN)
    with closing(server):
        server.post("/mirrors", local.send("GET", f"{cup.path}/export").data)
        assert server.get(cup.path)["status"] == "finished"
        server.ok("DELETE", f"/mirrors/{cup.id}")
        assert server.send("GET", cup.path).status == 404


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET actor = ''",
        "DELETE FROM events",
        "TRUNCATE events",
        "ALTER TABLE events DISABLE TRIGGER ALL",
        "DROP TABLE events",
        "SET session_replication_role = replica",
        "DELETE FROM server_key",
        "DELETE FROM migrations",
        "CREATE TABLE extra ()",
    ],
)
def test_the_role_cannot_change_history(environment, statement):
    with (
        psycopg.connect(environment["MUS_DATABASE_URL"], autocommit=True) as connection,
        pytest.raises(psycopg.errors.InsufficientPrivilege),
    ):
        connection.execute(statement)


def local_nginx_config(folder, port, apis):
    """deploy's file, with the container's ports and paths changed to this test's."""
    scratch = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    servers = "".join(f"server {url.removeprefix('http://')};" for url in apis)
    changes = {
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443": f"listen 127.0.0.1:{port}",
        "http://api:8000": "http://apis",
        "server_tokens off;": f"server_tokens off; upstream apis {{ zone apis 64k; {servers} }}",
        "/etc/nginx/tls": str(folder),
        "/run/nginx.pid": f"{folder}/nginx.pid",
        "/dev/stdout": f"{folder}/access.log",
        "http {": "http {" + "".join(f"{kind}_temp_path {folder}/{kind};" for kind in scratch),
    }
    text = (DEPLOY / "nginx" / "nginx.conf").read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    (folder / "nginx.conf").write_text(text)
    return folder / "nginx.conf"


def self_signed(folder):
    command = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=mus"
    command += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run([require_program("openssl"), *command.split()], cwd=folder, check=True)
    return ssl.create_default_context(cafile=folder / "fullchain.pem")


@pytest.fixture(scope="module")
def pooler(environment, backends):
    """The URL of a PgBouncer before the database, in session mode, which is its default."""
    real, port = conninfo_to_dict(environment["MUS_DATABASE_URL"]), free_port()
    target = f"host={real['host']} port={real.get('port', 5432)} dbname={real['dbname']}"
    backends.execute("CREATE ROLE pooled LOGIN PASSWORD 'it' IN ROLE mus_app, pg_read_all_data")
    listening = f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir ="
    with tempfile.NamedTemporaryFile("w") as config:
        print("[databases]", f"mus = {target} user=pooled password=it", sep="\n", file=config)
        print("[pgbouncer]", listening, "auth_type = any", sep="\n", file=config, flush=True)
        Path(config.name).chmod(0o644)
        # It will not run as root, under whom Postgres's socket is `nobody`'s.
        user = ["--user", "nobody"] if os.geteuid() == 0 else []
        with running([require_program("pgbouncer"), "--quiet", *user, config.name]):
            assert wait_until(lambda: is_listening(port), PATIENCE)
            yield f"postgresql://mus@127.0.0.1:{port}/mus"


def test_a_final_is_played_through_a_pooler_in_session_mode(pooler, environment):
    settings = Settings.from_environment(environment | {"MUS_DATABASE_URL": pooler})
    with Service(settings) as service:
        api = LocalApi(service)
        cup = api.tournament(2)
        [final] = cup.matches()
        api.ok("PUT", f"/matches/{final['id']}/result", {"games": [2, 0]})
        api.work()

        assert api.get(cup.path)["status"] == "finished"
        assert service.database.row("SHOW idle_in_transaction_session_timeout") == ("2min",)


def test_a_backup_needs_no_access_to_the_home_when_the_environment_says_all(
    pooler, environment, tmp_path
):
    """As in the container under the host's user id. It reaches Postgres over TCP, as there."""
    (home := tmp_path / "home").mkdir(mode=0)
    unprivileged = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (not os.geteuid())
    given = environment | {"MUS_DATA": str(home), "MUS_DATABASE_URL": pooler}

    made = subprocess.run(
        [*unprivileged, *MUS, "backup", tmp_path / "a.backup"],
        env=clean_environment(**given),
        capture_output=True,
        text=True,
    )

    home.chmod(0o700)
    assert made.returncode == 0, made.stderr
    with read_backup(tmp_path / "a.backup") as backup:
        assert backup.secret == environment["MUS_SECRET_KEY"]


def access_log(folder):
    return [json.loads(line) for line in (folder / "access.log").read_text().split("\n")[:-1]]


def test_the_proxy_serves_the_api_over_tls_and_logs_no_token(proxy, tmp_path):
    assert "Iñaki" in proxy.champion(proxy.play_a_final())
    proxy.send("GET", "/api/v1/tournaments?token=a-secret")
    proxy.send("GET", "/enter/a-secret")
    for path in ("/metrics", "/metrics/", "//metrics", "/metrics//", "/%6detrics/", "/metrics/?a"):
        assert proxy.send("GET", path)[0] == 404, path

    assert wait_until(lambda: "/enter/-" in str(access_log(tmp_path)), PATIENCE)
    assert "a-secret" not in str(access_log(tmp_path))
    assert ADMIN_TOKEN not in str(access_log(tmp_path))


def test_the_proxy_speaks_http_2(proxy, tmp_path):
    context = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    context.set_alpn_protocols(["h2", "http/1.1"])
    address = proxy.url.removeprefix("https://")
    with closing(HTTPSConnection(address, timeout=PATIENCE, context=context)) as connection:
        connection.connect()
        assert connection.sock.selected_alpn_protocol() == "h2"


@contextmanager
def following(proxy, path):
    connection = HTTPSConnection(proxy.url.removeprefix("https://"), timeout=PATIENCE)
    with closing(connection):
        connection.request("GET", f"/api/v1{path}/stream")
        with connection.getresponse() as reply:
            assert reply.status == 200
            yield Frames(reply)


def test_two_apis_and_two_workers_run_a_tournament_with_live_streams(proxy, environment, tmp_path):
    rules = {"target": 10, "games_to_win": 1}
    plan = Plan(pairs=5, stages=[{"format": "round_robin"}], rules=rules, tables=2)
    played = []
    with Client(proxy.url, ADMIN_TOKEN) as client, ExitStack() as streams:
        organiser = Organiser(client, plan)
        path = f"/tournaments/{organiser.id}"
        # nginx takes the APIs in turn, so each serves one of these.
        followers = [streams.enter_context(following(proxy, path)) for _ in range(2)]
        assert [frames.next()["status"] for frames in followers] == ["open", "open"]

        standings = organiser.run(played.append)

        for frames in followers:
            frames.until(lambda frame: frame["status"] == "finished")
        events = list(client.items(f"{path}/events?limit=1000"))

    settled = [event["match"] for event in events if event["type"] == "fixture_settled"]
    assert sorted(settled) == sorted(match["id"] for match in played)
    assert (len(played), len(standings["final"])) == (10, 5)

    def apis_behind(ending):
        return {line["upstream"] for line in access_log(tmp_path) if line["path"].endswith(ending)}

    assert wait_until(lambda: len(apis_behind("/stream")) == 2, PATIENCE)
    assert len(apis_behind("/commands")) == 2
    with psycopg.connect(environment["MUS_DATABASE_URL"]) as connection:
        query = "SELECT request_id FROM streams WHERE scope = %s"
        stored = {request for (request,) in connection.execute(query, [organiser.id])}
    assert stored <= {line["request_id"] for line in access_log(tmp_path)}


def test_compose_has_no_default_secret_and_make_env_supplies_each(tmp_path):
    script = shutil.copy(DEPLOY / "make-env", tmp_path)
    subprocess.run([script, "https://mus.example"], check=True)
    made = dict(line.split("=") for line in (tmp_path / ".env").read_text().splitlines())

    uses = re.findall(
        r"\$\{(\w+_(?:KEY|PASSWORD|TOKEN))(..)", (DEPLOY / "compose.yaml").read_text()
    )

    assert {operator for _, operator in uses} == {":?"}
    assert len({made[name] for name, _ in uses if re.fullmatch("[0-9a-f]{64}", made[name])}) == 4
    assert subprocess.run([script, "https://mus.example"]).returncode == 1
