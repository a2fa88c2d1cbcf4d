"""A ruleset in sentences."""

from collections.abc import Iterator

from flask_babel import gettext as _
from flask_babel import ngettext

from mus.rules.ruleset import SIGNAL_TABLES, Ruleset
from mus.web.i18n import words
from mus.web.i18n.languages import colon


def of_play(rules: Ruleset) -> list[str]:
    """Every option is stated even when it is off, so that `changes` can tell of it."""
    return [*_length(rules), *_cards(rules), *_mus(rules), *_betting(rules), _signals(rules)]


def changes(rules: Ruleset, inherited: Ruleset) -> list[str]:
    """The sentences that do not hold under the inherited rules."""
    known = of_play(inherited)
    return [sentence for sentence in of_play(rules) if sentence not in known]


def _length(rules: Ruleset) -> Iterator[str]:
    games = ngettext("%(num)s game", "%(num)s games", rules.games_to_win)
    if rules.vacas_to_win > 1:
        yield _(
            "It takes %(games)s to win a vaca, and %(vacas)s vacas to win a match.",
            games=games,
            vacas=rules.vacas_to_win,
        )
    else:
        yield _("It takes %(games)s to win a match.", games=games)
    stones = words.stones(rules.target)
    if rules.deciding_target in (0, rules.target):
        yield _("Every game is played to %(stones)s.", stones=stones)
    else:
        yield _(
            "A game is played to %(stones)s; one that would give either pair the match, to"
            " %(fewer)s.",
            stones=stones,
            fewer=rules.deciding_target,
        )


def _cards(rules: Ruleset) -> Iterator[str]:
    if rules.kings == 8:
        yield _("There are 8 kings: threes count as kings, and twos as aces.")
    else:
        yield _("There are 4 kings: threes and twos are only themselves.")
    if rules.four_of_a_kind_top:
        yield _("At pares, four alike beat any other duples.")
    else:
        yield _("At pares, four alike are duples like any other.")
    if rules.real_31:
        yield _("La real, three sevens and a sota, beats any other 31.")
    else:
        yield _("No 31 is better than another: the one nearest mano wins.")


def _mus(rules: Ruleset) -> Iterator[str]:
    if rules.mus_corrido:
        yield _(
            "The first deal is mus corrido: mano moves on with each mus, whoever cuts is mano, and"
            " nobody signals until then."
        )
    else:
        yield _("There is no mus corrido.")
    if rules.min_discard:
        yield ngettext(
            "After a mus, each player throws at least %(num)s card.",
            "After a mus, each player throws at least %(num)s cards.",
            rules.min_discard,
        )
    else:
        yield _("After a mus, a player may keep all four cards.")


def _betting(rules: Ruleset) -> Iterator[str]:
    yield _("The smallest bet or raise is %(stones)s.", stones=words.stones(rules.min_bet))
    if rules.decline_binds_side:
        yield _("A player who declines a bet answers for both partners.")
    else:
        yield _("If a player declines a bet, the partner may still answer it.")
    if rules.deje:
        yield _("There is deje: a declined raise pays one stone more.")
    else:
        yield _("There is no deje: a declined raise pays only the stake before it.")
    if rules.bonuses:
        yield _("Hands pay too: par 1, medias 2, duples 3; juego 2, or 3 for 31; punto 1.")
    else:
        yield _("Hands pay nothing by themselves: a round pays its bet, or else one stone.")


def _signals(rules: Ruleset) -> str:
    table = SIGNAL_TABLES[rules.signals] if isinstance(rules.signals, str) else rules.signals
    if not table:
        return str(_("No signals are allowed."))
    pairs = (f"{words.meaning(m)}{colon()} {words.gesture(g).lower()}" for m, g in table.items())
    return str(_("These signals are allowed. %(signals)s.", signals=". ".join(pairs)))
