"""Put the regulations together: entry, the rules of play, the draw, each stage, and results."""

from collections.abc import Iterator

from flask_babel import gettext as _
from flask_babel import ngettext
from msgspec import Struct

from mus.tournament.state import Tournament
from mus.web.common.terms import signup_terms
from mus.web.common.tournament_page import TournamentPage
from mus.web.regulations.formats import of_format
from mus.web.regulations.links import of_going_on, of_sources
from mus.web.regulations.play import changes, of_play
from mus.web.regulations.ranking import of_ranking
from mus.web.regulations.times import of_calendar, of_clock


class Clause(Struct, frozen=True):
    text: str
    items: tuple[str, ...] = ()
    """A list that the text introduces."""


class Article(Struct, frozen=True):
    heading: str
    clauses: list[Clause]


def articles(page: TournamentPage) -> list[Article]:
    state = page.state
    entry = list(map(Clause, signup_terms(state.signup)))
    return [
        *([Article(_("Sign-up"), entry)] if entry else []),
        Article(_("Rules of play"), list(map(Clause, of_play(state.rules)))),
        Article(_("Draw"), list(map(Clause, _draw(state)))),
        *(_stage(page, number) for number in range(1, len(state.stages) + 1)),
        Article(_("Tables and results"), list(map(Clause, _results(state)))),
    ]


def _draw(state: Tournament) -> Iterator[str]:
    kinds: dict[str, str] = {
        "random": _("All pairs are drawn by lot."),
        "protected": _("Seeded pairs take their places, and the rest are drawn by lot."),
        "seeded": _("No lots are drawn: pairs are placed by seed, and then by order of entry."),
    }
    if any(each.stage == 1 and each.round is None for each in state.hand_draws):
        yield _("The first draw was made by hand.")
    else:
        yield kinds[state.draw]
    if state.auto_advance:
        yield _("Each later round or stage is drawn as soon as the results allow.")
    else:
        yield _("Each later round or stage that needs a draw waits for the organiser.")


def _stage(page: TournamentPage, number: int) -> Article:
    stage = page.options(number)
    sentences = (
        *of_format(page.format(number), stage),
        *of_sources(page, number),
        *of_ranking(stage),
        *of_going_on(page, number, stage),
        *of_clock(stage),
        *of_calendar(page.state.diary.timetables.get(number, ())),
    )
    heading = f"{_('Stage %(number)s', number=number)} · {page.stage_title(number)}"
    return Article(heading, [*map(Clause, sentences), *_other_rules(page, number)])


def _other_rules(page: TournamentPage, number: int) -> Iterator[Clause]:
    rules, stage = page.rules(number), page.options(number)
    semifinal, final = _late_rounds(stage.format, third_place=bool(stage.third_place))
    for text, own, inherited in (
        (_("In this stage, the rules of play differ:"), rules.stage, page.state.rules),
        (semifinal, rules.semifinal, rules.stage),
        (final, rules.final, rules.stage),
    ):
        has_level = own is rules.stage or page.format(number).levels
        if has_level and (changed := changes(own, inherited)):
            yield Clause(text, tuple(changed))


def _late_rounds(format_: str, *, third_place: bool) -> tuple[str, str]:
    """Which matches the format plays under its semi-final rules, and under its final rules."""
    if format_ == "ceros":
        return _("When three or four pairs are left:"), _("When two pairs are left:")
    if format_ == "double_elimination":
        return _("In the last match of each bracket:"), _("In the final:")
    if third_place:
        return _("In the semi-finals and the match for third place:"), _("In the final:")
    return _("In the semi-finals:"), _("In the final:")


def _results(state: Tournament) -> Iterator[str]:
    if state.tables:
        yield ngettext(
            "There is %(num)s table. A match waits until it is called to it.",
            "There are %(num)s tables. A match waits until it is called to one.",
            state.tables,
        )
    if state.timezone:
        yield _("Times are those of %(zone)s.", zone=state.timezone.replace("_", " "))
    if state.reporting == "either":
        yield _(
            "A result counts as soon as one pair reports it; a walkover, or a match kept on the"
            " pad, needs both. The other pair may object, and then the organiser decides."
        )
    else:
        yield _(
            "A reported result counts once both pairs have reported the same. If they differ, the"
            " organiser decides."
        )
    yield _(
        "A pair that does not come loses by walkover. If it withdraws, its results stay unless the"
        " organiser annuls them."
    )
