"""A retry gets the first answer, whatever has been changed or removed since."""

from tests.support.clubs import Club


def assert_answers_stand(local, *requests):
    def answers():
        return [local.ok(*request, key=str(number)) for number, request in enumerate(requests)]

    assert answers() == answers()


def test_an_associations_and_its_seasons_answers_stand(local):
    club = Club(local)
    cup, season = club.cup(start=False), f"{club.path}/seasons/{club.id}-s1"
    assert_answers_stand(
        local,
        ("PATCH", club.path, {"name": "First"}),
        ("PATCH", club.path, {"name": "Second"}),
        ("POST", f"{club.path}/seasons", {"name": "Winter", "points": [3]}),
        ("PUT", f"{season}/tournaments/{cup.id}", {}),
        ("PATCH", season, {"points": [5]}),
        ("DELETE", f"{season}/tournaments/{cup.id}"),
        ("DELETE", season),
        ("POST", f"{club.path}/seasons", {"name": "Spring", "points": [3]}),
    )


def test_an_answer_about_attendance_stands(local):
    path = f"/matches/{local.tournament(2).matches()[0]['id']}/attendance"
    assert_answers_stand(local, *(("PUT", path, {"present": it}) for it in (True, False)))
