import json
import re

import pytest
from click.testing import CliRunner

from mus.app.tournaments.entry_lists.roster import read_roster
from mus.cli.client import Client, ClientError
from mus.cli.main import main
from mus.cli.simulation.organiser import Organiser
from mus.cli.simulation.plan import Plan, entry_list
from mus.tournament.limits import MAX_PAIRS

SHORT = {"target": 10, "games_to_win": 1}


@pytest.fixture
def client(server):
    with Client(server.url, server.admin_token) as client:
        yield client


def run(*arguments):
    return CliRunner().invoke(main, ["simulate", *arguments], env={"MUS_ADMIN_TOKEN": None})


def simulate(server, *arguments):
    """The output, and the path of the tournament that it names."""
    result = run("--url", server.url, "--token", server.admin_token, *arguments)
    assert result.exit_code == 0, result.output
    return result.output, re.search(r"/tournaments/[\w-]+", result.output)[0]


@pytest.mark.parametrize(
    ("format_", "counts"),
    [
        ("single_elimination", {4}),
        ("double_elimination", {8, 9}),
        ("round_robin", {10}),
        ("swiss", {6}),
        ("ceros", set(range(8, 15))),
    ],
)
def test_every_format_is_played_to_a_champion(server, client, format_, counts):
    output, path = simulate(server, "--format", format_, "--pairs", "5", "--mode", "result")
    matches = list(client.items(f"{path}/matches?limit=3"))
    assert len(matches) in counts
    assert {match["status"] for match in matches} == {"settled"}
    assert output.count(" beat ") == len(matches)
    final = client.get(f"{path}/standings")["final"]
    assert len(final) == 5
    assert f"Champions: {final[0]['name']}\n" in output


@pytest.mark.parametrize("mode", ["dealt", "scribed", "tally"])
def test_a_match_is_played_move_by_move_at_each_depth(server, client, mode):
    stages = json.dumps([{"format": "single_elimination", "rules": SHORT}])
    _, path = simulate(server, "--stages", stages, "--pairs=2", "--mode", mode, "--preset=basque")
    [fixture] = client.items(f"{path}/matches")
    match = client.get(f"/matches/{fixture['id']}")
    assert (match["mode"], match["status"], match["rules"]["kings"]) == (mode, "settled", 4)
    assert match["finished_games"][0][match["winner"]] == 10


def test_stages_follow_each_other_and_a_seed_repeats_the_results(server, client):
    final = {"format": "single_elimination", "rules": {"vacas_to_win": 2}}
    stages = json.dumps([{"format": "round_robin", "groups": 2, "qualifiers": 1}, final])
    arguments = ("--stages", stages, "--pairs", "4", "--mode", "result", "--seed", "7")

    def results(tables):
        matches = client.items(f"{simulate(server, *arguments, '--tables', tables)[1]}/matches")
        return [(m["stage"], sorted(m["names"]), m["finished_games"]) for m in matches]

    at_one_table = results("1")
    assert [stage for stage, *_ in at_one_table] == [1, 1, 2]
    assert results("3") == at_one_table


def test_a_local_server_is_found_by_its_folder(server):
    result = server.mus("simulate", "--pairs", "2", "--mode", "result")
    assert f"Follow it at {server.url}/t/" in result.stdout
    assert "Champions: " in result.stdout


def test_the_hook_hears_of_every_move_that_the_server_keeps(server):
    heard = []
    with Client(server.url, server.admin_token, on_acknowledged=heard.append) as client:
        played = []
        Organiser(client, Plan(pairs=2, rules=SHORT, mode="tally")).run(played.append)
    moves = [write for write in heard if write.path.endswith("/commands")]
    assert moves[0].body == {"type": "start", "mode": "tally"}
    assert moves[-1].reply["seq"] == played[0]["seq"]
    assert len({write.key for write in heard}) == len(heard)


def test_a_failure_stops_the_other_tables(server):
    def fail(write):
        if write.path.endswith("-m1/commands"):
            raise ClientError("the first table failed")

    with Client(server.url, server.admin_token, on_acknowledged=fail) as client:
        organiser = Organiser(client, Plan(pairs=4, mode="tally", pace=0.2))
        with pytest.raises(ClientError, match="first table"):
            organiser.run()
    with Client(server.url, server.admin_token) as client:
        matches = client.items(f"/tournaments/{organiser.id}/matches?fresh=true")
        assert [match["winner"] for match in matches] == [None, None]


def test_the_largest_entry_list_has_nobody_twice():
    entries = read_roster(entry_list(Plan(pairs=MAX_PAIRS))).entries
    assert len({player for entry in entries for player in entry.players}) == 2 * MAX_PAIRS


def test_the_servers_refusal_is_one_line(server):
    result = run("--url", server.url, "--token", "wrong")
    assert result.exit_code == 1
    assert re.fullmatch(r"Error: POST /tournaments got 401: .+\n", result.output)


def test_the_folders_token_is_sent_to_no_other_address(server):
    result = run("--data", str(server.data), "--url", f"{server.url}/elsewhere")
    assert result.exit_code == 2
    assert "--token" in result.output


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ((), 1, "mus serve"),
        (("--stages", "[{"), 2, "not JSON"),
        (("--stages", '{"format": "swiss"}'), 2, "a list"),
        (("--stages", '[{"format": "swiss"}]', "--format", "ceros"), 2, "not both"),
        (("--url", "localhost:8000"), 2, "http://"),
        (("--url", "http://localhost:port"), 2, "http://"),
    ],
)
def test_a_wrong_call_names_its_cause(tmp_path, arguments, status, cause):
    result = run("--data", str(tmp_path), *arguments)
    assert result.exit_code == status
    assert cause in result.output
