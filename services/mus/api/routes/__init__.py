"""A route parses, calls one use case, and returns. Its docstring is its OpenAPI summary."""

from mus.api.routes import matches, pairs, standings, tokens, tournaments

ALL_ROUTES = (tournaments.route, pairs.route, matches.route, standings.route, tokens.route)
