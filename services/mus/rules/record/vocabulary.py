"""The words of a record, in English, Spanish, Basque, French and Swedish.

Cards are in `card_names.py`, and numbers in `numbers.py`. A word never loses or changes its
meaning, since old records must read the same.
"""

from mus.rules import commands as cmd
from mus.rules.record.instructions import Envido, Spoken
from mus.rules.record.lexicon import Lexicon, synonyms
from mus.rules.terms import Award, Mode

PHASES = ("mus", "discard", "grande", "chica", "pares", "juego", "punto")

LABELS = Lexicon(
    {
        "record": "record | acta | akta | relevé | protokoll",
        "players": """players, pairs, teams | jugadores, jugadoras, parejas, juegan
            | jokalariak, bikoteak | joueurs, joueuses, équipes | spelare, lag""",
        "rules": """rules | reglas, reglamento, normas | arauak, araudia | règles, règlement
            | regler""",
        "signals": "signals | señas | keinuak | signes | tecken",
        "start": "start | inicio, comienzo, empieza | hasiera | début, départ | start, början",
        "mano": "mano | mano, es mano | esku, eskua | esku, main | mano, förhand",
        "deal": """deal, cards, hands | reparto, cartas, manos, jugada
            | banaketa, kartak, eskualdia | donne, cartes, mains, distribution
            | giv, kort, händer""",
        "mus": "mus | mus | mus, musa | mus | mus",
        "discard": """discard, discards | descarte, descartes | deskartea, deskarteak
            | écart, écarts | kortbyte, byte""",
        "grande": """grande, big, high | grande, la grande, a grande, a la grande, mayor
            | handia, haundia, handiak, handira | grand, le grand | grande, stora""",
        "chica": """chica, small, low | chica, la chica, a chica, a la chica, pequeña, la pequeña
            | txikia, ttipia, txikiak, txikira | petit, le petit | chica, lilla""",
        "pares": "pares | pares, a pares | pareak, pareetara | paires, les paires | pares, par",
        "juego": "juego | juego, a juego | jokoa, jokua, jokora | jeu, le jeu | juego, spel",
        "punto": "punto | punto, al punto | puntua, puntura | point, le point | punto",
        "show": """show, showdown | cartas arriba, muestran, enseñan, descubren
            | kartak agerian, erakutsi | cartes sur table, abattage | visning, visa""",
        "tally": """tally | piedras, tantos, suma | zenbaketa, tantoak | compteur
            | stenräkning, stenar""",
        "undo": "undo | deshacer | desegin | annuler | ångra",
        "rule": """rule, ruling | árbitro, arbitraje, decisión arbitral | ebazpena, epailea
            | arbitre, arbitrage, décision | domslut, domare""",
        "result": "result | resultado | emaitza | résultat | resultat",
        "score": """score, total | tanteo, marcador, puntuación, total
            | tanteoa, markagailua, guztira | score, marque, total | ställning, poäng, totalt""",
    }
)

CALLS: Lexicon[Spoken] = Lexicon(
    {
        cmd.Mus(): "mus | mus, da mus, doy mus, pide mus | mus | mus | mus",
        cmd.Cut(): """cut, cuts, no mus | corto, corta, no hay mus, corto el mus, corta el mus
            | mintza, musik ez, ez dago musik, moztu | mintza, coupe, je coupe, pas de mus
            | bryt, bryter, ingen mus""",
        cmd.Declare(True): """yes, has | sí, tengo, tiene, llevo, lleva | bai, badut, badu, baditut
            | oui, j'ai | ja, har""",
        cmd.Declare(False): """no, has none | no, no tengo, no tiene, no llevo, no lleva
            | ez, ez dut, ez du, ez ditut | non, pas de | nej, inte, har inte""",
        cmd.Pass(): """pass, passes, check, checks | paso, pasa, pasan, pasamos, en paso | paso
            | paso, passe, je passe, passent | pass, passar""",
        cmd.Bet(0): "bet, bets | apuesto, apuesta | apustu | mise, je mise | satsa, satsar, bjuder",
        cmd.Raise(0): """raise, raises, raise by, raises by | subo, sube, reenvido, reenvida
            | igo, gehiago, beste | relance, relance de, je relance, je relance de
            | höj, höjer, höj med, höjer med""",
        Envido(): " | envido, envida, envite, embido | enbido, inbido, enbidatu | imido | ",
        cmd.Ordago(): """ordago, all in | órdago, echa órdago | hordago, hor dago | hordago
            | órdago""",
        cmd.Accept(): """accept, accepts, call, calls
            | quiero, quiere, queremos, quieren, veo, lo veo, las veo, lo quiero, acepto, acepta
            | iduki, eduki, nahi dut, ikusi | iduki, tiens, tient, je tiens, tenu, accepte
            | syna, synar, antar, accepterar""",
        cmd.Decline(): """decline, declines, fold, folds
            | no quiero, no quiere, no veo, no lo veo, no lo quiero
            | tira, ez dut nahi, ez du nahi | tira, refuse, je refuse
            | avböj, avböjer, lägger sig""",
        cmd.Decline(for_both=True): """decline for both, declines for both
            | no queremos, no quieren | ez dugu nahi, ez bion partez
            | tira pour les deux, refuse pour les deux | avböj för båda, avböjer för båda""",
        cmd.Signal(""): "signal, signals | seña | keinua | signe | tecken",
        cmd.Discard(): """discard, discards | descarta, descarto, se descarta de, pide
            | bota, botatzen ditu | écarte, jette | byter, kastar""",
    }
)
MORE = synonyms("more | más | gehiago | de plus, de mieux | till, mer")
AT = synonyms("at, on | a, al, en | | à, au, aux | på, i")
"""Before the round's own name, as in `órdago al juego`."""

EVERYONE = synonyms(
    """all, everyone, everybody | todos, todas, los cuatro | denak, denek, guztiak, guztiek
    | tous, toutes, tout le monde | alla"""
)
ALL_PASSED = synonyms("passed, all passed | en paso, al paso, se fue | pasoan | | alla passade")
NOBODY = synonyms("nobody, no one | nadie | inork ez, inor ez | personne | ingen")

AND = synonyms("and, & | y, e | eta, ta | et | och")
VERSUS = synonyms("against, versus, vs | contra | kontra, aurka | contre | mot")
SEAT = synonyms("seat | asiento | eserlekua | siège | plats")
SIDE = synonyms("side | bando | aldea | camp | sida")
SEEN_BY = synonyms("seen by | vista por, visto por | ikusi du | vu par | sett av, sedd av")
PAID = synonyms("paid | pagado, cobrado | ordainduta | payé | betalt")
ABOUT = synonyms("about | sobre | buruz | sur | om")
UNKNOWN = synonyms("unknown, ? | desconocida, desconocidas | ezezaguna | inconnue | okänd")
NO_CARDS = synonyms(
    """none | nada, ninguna, servido, servida | bat ere ez, batere ez | aucune, rien, servi, servie
    | inga, inget"""
)
CARDS = synonyms("cards, card | cartas, carta | karta | cartes, carte | kort")
FOR = synonyms("for | por | ordez, truke | pour, contre | mot")
STONES = synonyms(
    """stones, stone | piedras, piedra, tantos, tanto, puntos | tanto, tantoak, harri
    | points, point | stenar, sten, poäng"""
)
TO = synonyms("-, to | a | eta | à, contre | mot, till")
EACH = synonyms("all | iguales | berdin | partout | lika")

MODES: Lexicon[Mode] = Lexicon(
    {
        "scribed": "scribed | anotada, anotador | idatzita, idazkaria | notée, scribe | protokoll",
        "tally": "tally | tanteo | zenbaketa | compteur | stenräkning",
    }
)
AWARDS: Lexicon[Award] = Lexicon(
    {
        "stones": "stones | piedras, tantos | tantoak | points | stenar",
        "game": "game | juego | ustela | manche | parti",
        "match": "match | partida | partida | partie | match",
        "redeal": "redeal | nuevo reparto | berriro banatu | nouvelle donne | omgiv",
        "note": "note | nota | oharra | note | anteckning",
        "revoke_game": "revoke_game | quitar juego | ustela kendu | retirer manche | återta parti",
    }
)
RESULT_FORMS = Lexicon(
    {
        "games": "games | juegos | ustelak | manches | partier",
        "stones": "stones | piedras, tantos | tantoak | points | stenar",
        "vacas": "vacas | vacas | bakak | vacas | vacas",
        "absent": """absent | ausente, ausentes, incomparecencia | aurkeztu gabe
            | absent, absents, forfait | frånvarande""",
    }
)

PRESETS = Lexicon(
    {
        "basic": "basic | básicas, básica, básico | oinarrizkoa, oinarrizkoak | de base | grund",
        "standard": "standard | estándar | estandarra, estandarrak | standard | standard",
        "basque": "basque | vascas, vasca, vasco | euskal, euskalduna | basque, basques | baskiska",
    }
)
KINGS = synonyms("kings | reyes | errege, erregeak | rois | kungar")
TRUTHS = Lexicon(
    {True: "yes, true, on | sí | bai | oui | ja", False: "no, false, off | no | ez | non | nej"}
)

NEVER_NAMES = frozenset(("all", "todos", "denak", "seat", "side", "paid"))
"""Where a player may stand, any other word gives way to a player of that name."""

RESERVED = NEVER_NAMES | frozenset(
    """mus cut yes no pass bet raise ordago accept decline for both signal seen by and none unknown
    game about mano""".split()  # noqa: SIM905
)
"""The writer's own words, which it does not use as a player's short name."""
