"""`--lan` on machines that CI does not have: their interfaces and programs are faked."""

import os
import platform
import socket
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from mus.app.ops.addresses import public_urls, read_lan
from mus.app.ops.settings import Settings
from mus.cli.launcher import desktop, interfaces, lan
from mus.cli.launcher.errors import LaunchError
from mus.cli.phones import PhoneAccess
from tests.support.programs import fake_program
from tests.support.servers import PATIENCE

REAL = "192.168.1.40"
WSL2 = "5.15.167.4-microsoft-standard-WSL2"


@pytest.mark.parametrize(
    ("found", "default"),
    [
        ({"lo": ["127.0.0.1", "10.255.255.254"], "eth1": [REAL]}, "eth1"),
        ({"lo": ["127.0.0.1", "10.255.255.254"], "eth1": [REAL]}, None),
        ({"lo0": ["127.0.0.1"], "bridge100": ["192.168.0.1"], "en0": [REAL]}, "en0"),
        ({"bridge100": ["192.168.0.1"], "en0": [REAL]}, None),
        ({"lxdbr0": ["10.20.0.1"], "docker0": ["172.17.0.1"], "enp3s0": [REAL]}, None),
        ({"unheard-of0": ["10.0.0.1"], "wlan0": ["10.1.1.1"], "enp3s0": [REAL]}, "enp3s0"),
        ({"utun4": ["10.8.0.2"], "en0": [REAL]}, "utun4"),
        ({"bridge0": [REAL], "enp1s0": ["10.0.0.1"]}, "bridge0"),
        ({"enp1s0": ["169.254.3.4"], "enp2s0": ["10.0.0.1"], "wlp2s0": [REAL]}, None),
    ],
)
def test_phones_are_sent_to_the_rooms_network(found, default):
    ranked = interfaces.likeliest_first(found, default)

    assert ranked[0] == REAL
    assert "10.255.255.254" not in ranked


def test_the_default_route_is_the_cheapest_in_the_kernels_table():
    table = """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
tun0 00000000 0100080A 0003 0 0 50 00000000 0 0 0
wlp2s0 00000000 0101A8C0 0003 0 0 600 00000000 0 0 0
enp3s0 00000000 0100000A 0003 0 0 100 00000000 0 0 0
lxdbr0 0000140A 00000000 0001 0 0 0 00FFFFFF 0 0 0
"""
    assert interfaces._in_route_table(table) == "enp3s0"
    assert interfaces._in_route_table(table.splitlines()[0]) is None


def test_a_macs_default_route_is_read_from_its_report():
    report = b"   route to: default\n    gateway: 192.168.1.1\n  interface: en0\n      flags: <UP>"
    assert interfaces._in_route_report(report) == "en0"
    assert interfaces._in_route_report(b"") is None


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """A Linux with no screen, and no programs but `cat` and those that the test fakes."""
    folder = tmp_path / "bin"
    fake_program(folder, "cat", "exec /bin/cat")
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr(sys, "platform", "linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SSH_CONNECTION", "WSL_DISTRO_NAME"):
        monkeypatch.delenv(name, raising=False)
    return lambda name, script: fake_program(folder, name, script)


@pytest.fixture
def laptop(programs, tmp_path, monkeypatch):
    machine = SimpleNamespace(found={"wlan0": [REAL]}, default="wlan0")
    monkeypatch.setattr(interfaces, "read_interfaces", lambda: machine.found)
    monkeypatch.setattr(interfaces, "default_interface", lambda: machine.default)
    monkeypatch.setattr(lan, "SECONDS_BETWEEN_LOOKS", 0)
    monkeypatch.delenv("MUS_PUBLIC_URL", raising=False)
    listener = SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8000))
    with ExitStack() as resources:
        supervisor = SimpleNamespace(sockets=tmp_path, resources=resources)
        machine.serve = lambda: PhoneAccess(listener, supervisor)
        yield machine


def settings_of(phones):
    return Settings.from_environment(
        {"MUS_DATABASE_URL": "-", "MUS_REDIS_URL": "-", **phones.environment}
    )


def as_wsl(monkeypatch):
    monkeypatch.setattr(platform, "release", lambda: WSL2)
    monkeypatch.setenv("WSL_DISTRO_NAME", "Ubuntu")


def test_the_api_and_the_terminal_hear_of_a_new_address(laptop, capsys):
    phones = laptop.serve()
    assert public_urls(settings_of(phones)) == phones.urls == [f"http://{REAL}:8000"]

    laptop.found = {"wlan0": ["192.168.1.41"]}
    phones.follow()

    assert public_urls(settings_of(phones)) == ["http://192.168.1.41:8000"]
    assert "now http://192.168.1.41:8000/" in capsys.readouterr().err


def test_an_address_that_still_works_is_kept_when_a_cable_takes_the_default_route(laptop):
    phones = laptop.serve()

    laptop.found, laptop.default = {"usb0": ["192.168.42.7"], "wlan0": [REAL]}, "usb0"
    phones.follow()

    assert phones.urls == [f"http://{REAL}:8000", "http://192.168.42.7:8000"]


def test_while_the_wifi_is_gone_the_address_is_kept_and_no_containers_taken_for_it(laptop):
    phones = laptop.serve()

    laptop.found, laptop.default = {"docker0": ["172.17.0.1"]}, None
    phones.follow()

    assert phones.urls == [f"http://{REAL}:8000"]
    assert not read_lan(settings_of(phones)).connected


def test_wifi_that_is_joined_after_the_start_is_followed(laptop):
    laptop.found, laptop.default = {"docker0": ["172.17.0.1"]}, None
    phones = laptop.serve()
    assert "Join the Wi-Fi" in phones.advice[0]

    laptop.found = {"docker0": ["172.17.0.1"], "wlan0": [REAL]}
    phones.follow()

    assert phones.urls[0] == f"http://{REAL}:8000"


def test_a_machine_on_no_network_is_told_so(laptop):
    laptop.found = {"lo": ["127.0.0.1"]}
    with pytest.raises(LaunchError, match="no network"):
        laptop.serve()


def test_the_address_that_is_set_is_the_one_for_the_terminals_code(laptop, monkeypatch):
    monkeypatch.setenv("MUS_PUBLIC_URL", "http://mus.club.test:8000/")
    assert laptop.serve().urls == ["http://mus.club.test:8000"]


@pytest.mark.parametrize(("mode", "hidden"), [("nat", True), (None, True), ("mirrored", False)])
def test_behind_wsls_nat_the_steps_replace_the_dead_code(
    laptop, programs, monkeypatch, mode, hidden
):
    as_wsl(monkeypatch)
    if mode:
        programs("wslinfo", f"echo {mode}")

    phones = laptop.serve()

    advice = "\n".join(phones.advice)
    assert ("networkingMode=mirrored" in advice, "-LocalPorts 8000" in advice) == (hidden, hidden)
    assert phones.urls == ([] if hidden else [f"http://{REAL}:8000"])
    assert "turn sleep off" in advice


def test_this_machines_own_interfaces_and_routes_are_read_without_connecting(monkeypatch):
    monkeypatch.setattr(socket, "socket", None)
    found = interfaces.read_interfaces()

    assert "127.0.0.1" in [address for each in found.values() for address in each]
    assert interfaces.default_interface() in (None, *found)


@pytest.mark.parametrize(
    ("system", "program"), [("linux", "systemd-inhibit"), ("darwin", "caffeinate")]
)
def test_the_machine_is_kept_awake_until_the_server_stops(
    programs, monkeypatch, tmp_path, system, program
):
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(desktop, "_SECONDS_TO_AGREE", PATIENCE)
    programs(program, f"echo $$ > '{tmp_path}/pid'; for last; do :; done; exec $last")

    with desktop.staying_awake() as awake:
        assert awake
        os.kill(pid := int((tmp_path / "pid").read_text()), 0)

    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_a_machine_that_will_not_stay_awake_is_not_said_to(laptop, programs):
    assert "turn sleep off" in laptop.serve().advice[-1]
    programs("systemd-inhibit", "exit 1")
    assert "turn sleep off" in laptop.serve().advice[-1]


@pytest.mark.parametrize(
    ("system", "variables", "opener"),
    [
        ("linux", [], None),
        ("linux", ["DISPLAY"], "xdg-open"),
        ("linux", ["WAYLAND_DISPLAY"], "xdg-open"),
        ("linux", ["DISPLAY", "SSH_CONNECTION"], None),
        ("darwin", [], "open"),
        ("darwin", ["SSH_CONNECTION"], None),
        ("wsl", ["DISPLAY"], "explorer.exe"),
    ],
)
def test_a_browser_is_opened_only_on_a_desktop(programs, monkeypatch, system, variables, opener):
    paths = {name: str(programs(name, "")) for name in ("xdg-open", "open", "explorer.exe")}
    if system == "wsl":
        as_wsl(monkeypatch)
    else:
        monkeypatch.setattr(sys, "platform", system)
    for name in variables:
        monkeypatch.setenv(name, "1")

    assert desktop.browser_opener() == paths.get(opener)
