import subprocess
import sys

import pytest

from mus.cli.main import COMMANDS
from tests.support.servers import call_mus, clean_environment


@pytest.mark.parametrize("command", COMMANDS)
def test_every_listed_command_has_help(command):
    result = call_mus(command, "--help")

    assert result.exit_code == 0, result.exception
    assert f" {command} [OPTIONS]" in result.output


@pytest.mark.parametrize("arguments", [["shuffle"], ["serve", "--port", "70000"], ["restore"]])
def test_a_wrong_call_exits_with_2(arguments):
    assert call_mus(*arguments).exit_code == 2


@pytest.mark.parametrize("command", ["status", "token", "backup", "migrate", "api", "worker"])
def test_a_mistyped_folder_is_named_and_not_created(tmp_path, command):
    result = call_mus(command, "--data", tmp_path / "typo")

    assert result.exit_code == 1
    assert str(tmp_path / "typo") in result.output
    assert len(result.output.splitlines()) == 1
    assert not (tmp_path / "typo").exists()


def test_a_refusal_is_one_line(tmp_path, database_url):
    result = call_mus("worker", "--data", tmp_path, MUS_DATABASE_URL=database_url)

    assert (result.exit_code, result.output) == (1, "Error: MUS_REDIS_URL is not set\n")


def test_a_mistyped_redis_url_is_named(tmp_path, database_url):
    urls = {"MUS_DATABASE_URL": database_url, "MUS_REDIS_URL": "localhost:6379"}

    result = call_mus("status", "--data", tmp_path, **urls)

    assert result.exit_code == 1
    assert result.output.startswith("Error: MUS_REDIS_URL is wrong: ")


def test_a_database_that_turns_us_away_says_why(tmp_path, database_url):
    wrong = database_url.replace("/test_", "/no_such_")

    result = call_mus("migrate", "--data", tmp_path, MUS_DATABASE_URL=wrong)

    assert result.exit_code == 1
    assert "does not exist" in result.output
    assert len(result.output.splitlines()) == 1


def test_a_server_starts_without_the_libraries_that_few_evenings_need():
    script = (
        "import sys, mus.cli.serve, mus.cli.task_worker, mus.cli.wsgi;"
        "print(sorted({'numpy', 'openpyxl', 'rattler', 'rustworkx'} & set(sys.modules)))"
    )

    loaded = subprocess.check_output([sys.executable, "-c", script], env=clean_environment())

    assert loaded == b"[]\n"


@pytest.mark.parametrize("command", ["replay", "serve"])
def test_a_command_that_answers_no_request_loads_nothing_of_the_service(command):
    script = (
        f"import sys; from mus.cli.main import main; main.get_command(None, {command!r});"
        "print(sorted({'celery', 'flask', 'psycopg', 'rattler', 'redis'} & set(sys.modules)))"
    )

    loaded = subprocess.check_output([sys.executable, "-c", script], env=clean_environment())

    assert loaded == b"[]\n"
