"""`mus serve` as a user runs it. Starts are slow, so the tests share a folder."""

import os
import re
import signal
import socket
import subprocess
from contextlib import suppress

import psutil
import pytest

from mus.cli.launcher.processes import ProcessId, wait_until
from tests.cli.evening import Caller
from tests.support.programs import fake_program
from tests.support.servers import MUS, PATIENCE, RunningServer, clean_environment, run_mus

CHILDREN = ("Postgres", "Redis", "API", "Worker 1")


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    data = tmp_path_factory.mktemp("serve") / "Peña El Órdago"
    arguments = ["--api-processes", "1", "--lan", "--host", "127.0.0.1"]
    programs = data.with_name("bin")
    for name in ("systemd-inhibit", "caffeinate"):
        fake_program(programs, name, "exec cat")
    for name in ("xdg-open", "open"):
        fake_program(programs, name, f"echo $1 >> '{data.with_name('opened')}'")
    env = {"PATH": f"{programs}:{os.environ['PATH']}", "DISPLAY": ":0"}
    with RunningServer(data, admin_token=None, arguments=arguments, env=env) as server:
        server.first_output = server.output
        server.admin_token = re.search(r"Admin token +(\S+)", server.output)[1]
        yield server


def admin(server):
    return Caller(server.url, server.admin_token)


def family(server):
    found = []
    for child in psutil.Process(server.process.pid).children(True):
        with suppress(psutil.NoSuchProcess):  # Such as a connection's, which has just ended.
            found.append(ProcessId.of(child.pid))
    return found


def only_line(result):
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line


def test_the_first_start_says_where_to_go(own):
    assert f"{own.url}/enter/{own.admin_token}\n" in own.first_output
    assert f"{own.url}/api/v1/docs\n" in own.first_output
    assert admin(own).send("GET", "/api/v1/docs")[0] == 200


def test_lan_gives_phones_an_address_and_a_code(own):
    assert re.search(f"Phones +{own.url}/", own.first_output)
    assert "█" in own.first_output
    assert own.settings.public_url == own.url
    assert "stays awake" in own.first_output


def test_a_second_server_on_the_folder_is_told_of_the_first(own):
    line = only_line(own.mus("serve", "--port", "0"))

    assert f"already running on {own.data} at {own.url}" in line
    assert own.is_ready()


def test_a_port_in_use_is_refused_before_anything_starts(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = only_line(run_mus("serve", "--data", tmp_path, "--port", port))

    assert f"Port {port} on 127.0.0.1 is already in use" in line
    assert list(tmp_path.iterdir()) == []


def test_status_reports_a_healthy_server(own):
    result = own.mus("status")

    assert result.returncode == 0, result.stdout
    assert result.stdout.count("answers") == 4
    assert own.url in result.stdout


def test_status_names_the_part_that_is_frozen(own):
    os.kill(own.pid_of("Redis"), signal.SIGSTOP)
    try:
        result = own.mus("status")
    finally:
        os.kill(own.pid_of("Redis"), signal.SIGCONT)
    own.wait_until_ready()

    assert result.returncode == 1
    assert re.search(r"Postgres +answers\nRedis +NO ANSWER", result.stdout)


def test_a_replaced_admin_token_stops_working(own):
    lost = admin(own)

    own.admin_token = own.mus("token", "--replace").stdout.strip()

    assert lost.send("POST", "/api/v1/tournaments", {"name": "Copa"})[0] == 401
    assert admin(own).send("POST", "/api/v1/tournaments", {"name": "Copa"})[0] == 201


def test_every_child_that_is_killed_comes_back(own):
    before = {own.pid_of(name) for name in CHILDREN}

    for pid in before:
        os.kill(pid, signal.SIGKILL)

    assert wait_until(lambda: before.isdisjoint(map(own.pid_of, CHILDREN)), PATIENCE)
    own.wait_until_ready()
    assert "Iñaki" in admin(own).champion(admin(own).play_a_final())


def test_it_starts_after_being_killed_with_its_children_left_behind(own):
    tournament = admin(own).play_a_final()
    left_behind = family(own)
    for name in CHILDREN:  # Frozen, they cannot notice that the launcher has gone.
        os.kill(own.pid_of(name), signal.SIGSTOP)
    own.stop(signal.SIGKILL)

    own.start()

    assert not any(process.is_running() for process in left_behind)
    assert "Iñaki" in admin(own).champion(tournament)
    assert own.admin_token not in own.output


def test_ctrl_c_stops_everything_and_the_token_can_still_be_read(own):
    children = family(own)

    assert own.stop(signal.SIGINT) == 0

    assert not any(process.is_running() for process in children)
    assert "Traceback" not in own.output
    assert own.mus("token").stdout == f"{own.admin_token}\n"
    assert not (own.data / "postgres" / "postmaster.pid").exists()


def test_only_a_start_from_a_terminal_opens_the_browser_at_the_sign_in_link(own):
    own.stop()
    opened = own.data.with_name("opened")
    assert not opened.exists()
    environment = clean_environment(**own.env)
    environment.pop("SSH_CONNECTION", None)
    command = [*MUS, "serve", "--data", own.data, "--port", str(own.port), "--api-processes", "1"]
    screen, terminal = os.openpty()

    with subprocess.Popen(command, env=environment, stdout=terminal) as server:
        wait_until(lambda: opened.exists() and opened.read_text() != "", PATIENCE)
        server.terminate()

    os.close(screen)
    os.close(terminal)
    assert opened.read_text() == f"{own.url}/enter/{own.admin_token}\n"
