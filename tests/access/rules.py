"""Who may use each route. A route that is missing here fails the tests.

A key is a method and a path, in which `{a,b}` stands for each of several. A page's POST covers
every form on that page. The roles are those of world.py.
"""

from typing import NamedTuple

ADMIN = {"admin"}
SECRETARIES = ADMIN | {"secretary"}
CREATORS = SECRETARIES | {"other secretary"}
ORGANISERS = SECRETARIES | {"organiser"}
TABLE = ORGANISERS | {"table"}
SIGNUP = ORGANISERS | {"signup"}
RESULTS = ORGANISERS | {"scorer"}
INSIDERS = TABLE | {"scorer", "other table", "pair", "other pair", "seat", "viewer"}
READERS = "anyone, unless the tournament is private: then its insiders"
ANYONE = "anyone, but the API refuses a token that is not valid"
UNGUARDED = "no token is looked at"


class Rule(NamedTuple):
    allowed: set | str
    body: object = None
    """Valid, or it would be refused before anyone was asked who they are. `$name` is an id.

    For a GET of the API, it is the query.
    """
    only: str | None = None


T, M = "/api/v1/tournaments/<tournament>", "/api/v1/matches/<match>"
A = "/api/v1/associations/<association>"
HOOK = "/api/v1/webhooks/<webhook>"
FEED = "scoreboard.{json,xml,csv,txt}"

API = {
    "GET /{healthz,readyz}": Rule(UNGUARDED),
    "GET /metrics": Rule(ADMIN),
    "GET /api/v1/{openapi.json,docs/,docs/<path>}": Rule(UNGUARDED),
    "GET /api/v1/key": Rule(UNGUARDED),
    "GET /api/v1/tournaments": Rule(ANYONE),
    "GET /api/v1/odds": Rule(ANYONE, {"hand": "RRC7"}),
    "POST /api/v1/verify": Rule(ANYONE),
    "GET /api/v1/verify/<check>": Rule(UNGUARDED),
    "POST /api/v1/mirrors": Rule(CREATORS, b"no export"),
    "GET /api/v1/mirrors/<tournament>": Rule(READERS),
    "DELETE /api/v1/mirrors/<tournament>": Rule(ADMIN),
    f"PUT {T}/publication": Rule(ORGANISERS, {"url": "$url", "token": "theirs"}),
    "{GET,DELETE} " + T + "/publication": Rule(ORGANISERS),
    "GET /api/v1/backups": Rule(ADMIN),
    "POST /api/v1/tournaments": Rule(CREATORS, {"name": "Cup"}),
    "GET /api/v1/associations": Rule(ANYONE),
    "POST /api/v1/associations": Rule(ADMIN, {"name": "Club"}),
    f"GET {A}": Rule(ANYONE),
    f"POST {A}/results/import": Rule(SECRETARIES, b"Year,Pair 1,Pair 2,Score\n2019,A/B,C/D,3-1"),
    f"GET {A}/results/imports": Rule(SECRETARIES),
    f"DELETE {A}/results/imports/<past_import>": Rule(SECRETARIES),
    f"PATCH {A}": Rule(SECRETARIES, {"name": "Club"}),
    f"POST {T}/copy": Rule(CREATORS, {"name": "Cup"}),
    "GET " + A + "/{tournaments,people,people/<person>,people/<person>/matches}": Rule(ANYONE),
    "GET " + A + "/{questions,changes,tokens}": Rule(SECRETARIES),
    "POST " + A + "/{tokens,players/<player>/link,changes/<change>/undo}": Rule(SECRETARIES),
    f"DELETE {A}/tokens/<token_id>": Rule(SECRETARIES),
    f"POST {A}/seasons": Rule(SECRETARIES, {"name": "2027", "points": [3, 1]}),
    "GET " + A + "/seasons{,/<season>,/<season>/tournaments}": Rule(ANYONE),
    "GET " + A + "/seasons/<season>/{ranking,ranking.csv,ranking.xlsx}": Rule(ANYONE),
    "GET " + A + "/seasons/<season>/" + FEED: Rule(ANYONE),
    "{PATCH,DELETE} " + A + "/seasons/<season>": Rule(SECRETARIES),
    "{PUT,DELETE} " + A + "/seasons/<season>/tournaments/<tournament>": Rule(SECRETARIES),
    f"POST {A}/people/<person>/merge": Rule(SECRETARIES, {"into": "$person"}),
    f"POST {A}/people/<person>/split": Rule(SECRETARIES, {"players": ["$player"]}),
    f"POST {A}/people/<person>/erase": Rule(SECRETARIES),
    f"GET {A}/people/<person>/style": Rule(ANYONE),
    f"GET {T}/style": Rule(READERS),
    f"GET {A}/ratings": Rule(ANYONE),
    f"GET {A}/forecast": Rule(ANYONE, {"people": "a,b,c,d"}),
    f"POST {T}/seed": Rule(ORGANISERS, {"by": "rating"}),
    "POST /api/v1/matches": Rule(ADMIN, {"players": list("abcd")}),
    "GET " + T + "{,/matches,/events,/bracket,/standings,/audit,/export,/stream}": Rule(READERS),
    "GET " + T + "/{standings,results}.{csv,xlsx}": Rule(READERS),
    "GET " + T + "/{summary.txt,summary.png,site.zip}": Rule(READERS),
    "GET " + T + "/pairs{,/<pair>}": Rule(READERS),
    "GET " + T + "{,/tables/<table>,/standings}/" + FEED: Rule(READERS),
    f"GET {T}/tables/<table>/stream": Rule(READERS),
    f"PATCH {T}": Rule(ORGANISERS, {"name": "Bowl"}),
    f"POST {T}/plan": Rule(ORGANISERS, {"stages": [{"format": "round_robin"}]}),
    "POST " + T + "/{start,advance}": Rule(ORGANISERS),
    f"GET {T}/hat": Rule(READERS),
    f"GET {T}/seeds": Rule(READERS),
    "{POST,DELETE} " + T + "/hat{,/<pair>}": Rule(ORGANISERS),
    f"POST {T}/pairs/qualify": Rule(ORGANISERS, {"from": "$tournament", "places": 1}),
    f"GET {T}/qualifiers/changes": Rule(ORGANISERS),
    f"POST {T}/qualifiers/follow": Rule(ORGANISERS, {"from": "$tournament"}),
    f"POST {T}/undraw": Rule(ORGANISERS, {"reason": "Wrong format"}),
    f"POST {T}/ties": Rule(
        ORGANISERS, {"stage": 1, "order": ["$pair", "$other_pair"], "reason": "Play-off"}
    ),
    f"GET {T}/clock": Rule(READERS),
    f"POST {T}/clock": Rule(ORGANISERS, {"action": "start", "minutes": 50}),
    f"GET {M}/lateness": Rule(READERS),
    f"POST {M}/lateness": Rule(ORGANISERS, {"late": 0}),
    f"PUT {M}/attendance": Rule(ORGANISERS, {"present": True}),
    f"DELETE {T}/pairs/<pair>": Rule(ORGANISERS),
    f"POST {M}/reopen": Rule(ORGANISERS, {"reason": "Wrong table"}),
    f"POST {T}/pairs": Rule(ORGANISERS, {"players": ["Ane", "Bo"]}),
    f"POST {T}/pairs/import": Rule(ORGANISERS, b"Ane y Bo"),
    "GET " + T + "/{pairs.csv,pairs.xlsx,places}": Rule(READERS),
    f"POST {T}/signups": Rule(READERS, {"players": ["Ane", "Bo"]}),
    "GET " + T + "/signups{,.csv,.xlsx}": Rule(ORGANISERS),
    f"POST {T}/signups/import": Rule(ORGANISERS, b"Ane y Bo"),
    f"POST {T}/signups/enter": Rule(ORGANISERS),
    f"POST {T}/signups/clear": Rule(ORGANISERS, {"ids": ["$signup"]}),
    "{GET,DELETE} " + T + "/signups/<signup>": Rule(SIGNUP),
    f"PATCH {T}/signups/<signup>": [
        Rule(SIGNUP, {"contact": "600 000 000"}),
        Rule(ORGANISERS, {"paid": True}),
    ],
    f"PATCH {T}/pairs/<pair>": Rule(ORGANISERS, {"name": "Late"}),
    "POST " + T + "/pairs/<pair>/{withdraw,reinstate,restore}": Rule(ORGANISERS),
    f"POST {T}/pairs/<pair>/replace": Rule(ORGANISERS, {"player": "$player", "name": "Cleo"}),
    f"PUT {T}/pairs/<pair>/players": Rule(TABLE | {"pair"}, {"players": ["Ane", "Bo"]}),
    f"POST {T}/swap": Rule(ORGANISERS, {"pairs": ["$pair", "$other_pair"], "reason": "Why not"}),
    f"POST {T}/players/<player>/erase": Rule(ORGANISERS),
    "GET " + T + "/{tokens,webhooks}": Rule(ORGANISERS),
    f"POST {T}/tokens": Rule(ORGANISERS, {"role": "viewer"}),
    f"DELETE {T}/tokens/<token_id>": Rule(ORGANISERS),
    f"POST {T}/webhooks": Rule(ORGANISERS, {"url": "$url"}),
    "GET " + M + "{,/events,/record,/analysis,/audit,/export,/stream}": Rule(READERS),
    f"GET {M}/{FEED}": Rule(READERS),
    "GET " + T + "/{schedule,calendar.ics,pairs/<pair>/calendar.ics}": Rule(READERS),
    f"POST {T}/schedule": Rule(
        ORGANISERS,
        {"stage": 1, "first": "2027-01-12T19:00", "timezone": "UTC", "weekdays": ["tue"]},
    ),
    f"POST {T}/unschedule": Rule(ORGANISERS, {"stage": 1}),
    f"POST {M}/date": Rule(ORGANISERS | {"pair"}, {"scheduled_at": None}),
    f"PATCH {M}": Rule(ORGANISERS, {"table": 1}),
    f"POST {M}/commands": [
        Rule(TABLE, {"type": "undo"}),
        Rule({"seat"}, {"type": "mus", "seat": 1}),
        Rule(ORGANISERS, {"type": "rule", "award": "note", "reason": "Seen"}),
    ],
    f"PUT {M}/result": Rule(TABLE | {"scorer", "pair"}, {"games": [2, 0]}),
    f"PUT {M}/record": Rule(TABLE, b"players: a, b, c, d"),
    f"POST {M}/seats/<seat>": Rule(TABLE | {"pair"}),
    f"DELETE {M}/seats/<seat>": Rule(ORGANISERS),
    f"POST {M}/players/<player>/erase": Rule(ORGANISERS),
    f"GET {M}/webhooks": Rule(ADMIN, only="friendly"),
    f"POST {M}/webhooks": Rule(ADMIN, {"url": "$url"}, only="friendly"),
    "GET " + HOOK + "{,/deliveries,/deliveries/<delivery>}": Rule(ORGANISERS),
    "POST " + HOOK + "/{ping,deliveries/<delivery>/redeliver}": Rule(ORGANISERS),
    f"DELETE {HOOK}": Rule(ORGANISERS),
}

DESK = "/t/<t>/desk{,/pairs,/pairs/<p>,/links,/format,/stages,/settings,/hat}"

PAGES = {
    "GET /help{,/<reader>}": Rule(ANYONE),
    "GET /{,keys,enter/<token>,language/<language>}": Rule(UNGUARDED),
    "GET /odds": Rule(ANYONE),
    "{GET,POST} /verify": Rule(ANYONE),
    "GET /verify/<check>": Rule(ANYONE),
    "GET /time": Rule(UNGUARDED),
    "GET /hello/<code>": Rule(UNGUARDED),
    "{GET,POST} /t/<t>/desk/qualifiers": Rule(ORGANISERS),
    "{GET,POST} /t/<t>/desk/ties": Rule(ORGANISERS),
    "{GET,POST} /t/<t>/desk/phones": Rule(ORGANISERS),
    "POST /keys": Rule(UNGUARDED, {"link": "$admin_token"}),
    "GET /static{,/play,/displays}/<filename>": Rule(UNGUARDED),
    "GET /t/<t>/pairs.<kind>": Rule(READERS),
    "{GET,POST} /t/<t>/signup": Rule(READERS, {"first": "Ane"}),
    "{GET,POST} /t/<t>/signup/<signup>": Rule(SIGNUP),
    "{GET,POST} /t/<t>/desk/signups{,/terms,/list,/clear,/<signup>}": Rule(ORGANISERS),
    "GET /t/<t>/desk/signups.<kind>": Rule(ORGANISERS),
    "GET /t/<t>/mirror": Rule(READERS),
    "{GET,POST} /t/<t>/desk/mirror": Rule(ORGANISERS),
    "{GET,POST} /t/<t>/desk/mirror/delete": Rule(ADMIN),
    "GET /backups": Rule(ADMIN),
    "{GET,POST} /friendlies": Rule(ADMIN),
    "{GET,POST} /new": Rule(CREATORS),
    "{GET,POST} /t/<t>/desk/association": Rule(SECRETARIES),
    "GET /associations": Rule(ANYONE),
    "POST /associations": Rule(ADMIN),
    "GET /a/<a>{,/people,/suggestions,/people/<person>,/people/<person>/matches}": Rule(ANYONE),
    "GET /a/<a>/ratings": Rule(ANYONE),
    "GET /a/<a>/seasons": Rule(ANYONE),
    "GET /a/<a>/seasons/<season>{,/print,/ranking.<kind>,/tournaments}": Rule(ANYONE),
    "POST /a/<a>/seasons{,/<season>/tournaments}": Rule(SECRETARIES),
    "POST /a/<a>/people/<person>": Rule(SECRETARIES),
    "{GET,POST} /a/<a>/{desk,past,settings}": Rule(SECRETARIES),
    "GET /t/<t>{,/bracket,/standings,/matches,/pairs,/pairs/<p>,/pairs/<p>/stream,/stream}": Rule(
        READERS
    ),
    "GET /t/<t>/{export,<name>.<kind>,print/bracket,print/standings,print/<kind>}": Rule(READERS),
    "GET /t/<t>/{hall,hall/stream,tables/<n>/<kind>,tables/<n>/board/stream}": Rule(READERS),
    "GET /t/<t>/{share,summary.txt,summary.png,site.zip,embed/<kind>}": Rule(READERS),
    "GET /t/<t>/{style,rules,print/rules,print/poster}": Rule(READERS),
    "{GET,POST} /t/<t>/desk/announcement": Rule(ORGANISERS),
    "{GET,POST} /t/<t>/desk/copy": Rule(SECRETARIES),
    "GET /t/<t>/{print/tables,print/pairs}": Rule(ORGANISERS),
    "GET /t/<t>/desk/{print,records,matches,screens}": Rule(ORGANISERS),
    "{GET,POST} " + DESK: Rule(ORGANISERS, {"match": "$match"}),
    "{GET,POST} /t/<t>/desk/calendar": Rule(ORGANISERS),
    "GET /t/<t>{,/pairs/<p>}/calendar.ics": Rule(READERS),
    "POST /t/<t>/pairs/<p>": Rule({"pair"}, {"match": "$match", "seat": "0"}),
    "GET /t/<t>/tables/<n>/pad{,/stream}": Rule(TABLE),
    "POST {/t/<t>/tables/<n>,/m/<m>}/pad": Rule(TABLE, {"match": "$match", "seat": "0"}),
    "GET /m/<m>{,/stream,/receipt,/receipt.json,/record.txt,/export.jsonl}": Rule(READERS),
    "GET /m/<m>/{<kind>,board/stream}": Rule(READERS),
    "{GET,POST} /webhooks/<scope>": Rule(ORGANISERS, {"hook": "$webhook"}),
    "GET /evidence/<scope>.json": Rule(READERS),
    "GET /evidence/<scope>/names.json": Rule(READERS),
    "GET /m/<m>/pad": Rule(TABLE),
    "GET /m/<m>/seat{,/stream}": Rule({"seat"}),
    "POST /m/<m>/seat": Rule(TABLE | {"pair", "seat"}, {"seat": "0"}),
    "POST /m/<m>/taps": [
        Rule(TABLE, {"as": "$grant", "command": '{"type": "undo"}'}),
        Rule({"seat"}, {"as": "$grant", "command": '{"type": "mus", "seat": 1}'}),
    ],
    "{GET,POST} /t/<t>/score": Rule(RESULTS),
    "{GET,POST} /m/<m>/score": Rule(RESULTS, {"result": "games 2 0"}),
    "{GET,POST} /m/<m>/desk": Rule(ORGANISERS),
}
