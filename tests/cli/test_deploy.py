"""All of deploy/ that runs without a container engine: the role, both roles, and the proxy."""

import os
import re
import secrets
import shutil
import socket
import ssl
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from mus.cli.launcher.network import answers
from mus.cli.launcher.processes import wait_until
from mus.cli.launcher.programs import find_postgres_tool
from tests.cli.evening import Caller
from tests.support.programs import require_program
from tests.support.servers import ADMIN_TOKEN, MUS, PATIENCE, clean_environment, run_mus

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
def api_url(environment):
    port = free_port()
    with ExitStack() as roles:
        for role in (["api", "--port", str(port), "--api-processes", "1"], ["worker"]):
            roles.enter_context(running([*MUS, *role], env=clean_environment(**environment)))
        assert wait_until(lambda: answers(f"http://127.0.0.1:{port}/readyz"), PATIENCE, every=0.1)
        yield f"http://127.0.0.1:{port}"


def test_the_service_works_under_the_restricted_role(api_url, environment):
    admin = Caller(api_url, ADMIN_TOKEN)
    tournament = admin.play_a_final()
    assert "Iñaki" in admin.champion(tournament)

    rebuild = run_mus("rebuild", env=environment)

    assert rebuild.returncode == 0, rebuild.stderr
    assert "Iñaki" in admin.champion(tournament)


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


def local_nginx_config(folder, port, upstream):
    """deploy's file, with the container's ports and paths changed to this test's."""
    scratch = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    changes = {
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443": f"listen 127.0.0.1:{port}",
        "http://api:8000": upstream,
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


def test_the_proxy_serves_the_api_over_tls_and_logs_no_token(api_url, tmp_path):
    port = free_port()
    config = local_nginx_config(tmp_path, port, api_url)
    admin = Caller(f"https://127.0.0.1:{port}", ADMIN_TOKEN, tls=self_signed(tmp_path))

    with running([require_program("nginx"), "-e", "stderr", "-c", config, "-g", "daemon off;"]):
        assert wait_until(lambda: is_listening(port), PATIENCE)
        assert "Iñaki" in admin.champion(admin.play_a_final())
        admin.send("GET", "/enter/a-secret")
        admin.send("GET", "/api/v1/tournaments?token=a-secret")

    log = (tmp_path / "access.log").read_text()
    assert '"path":"/enter/-"' in log
    assert "a-secret" not in log
    assert ADMIN_TOKEN not in log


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
