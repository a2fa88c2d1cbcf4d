"""A route parses, calls one use case, and returns. Its docstring is its OpenAPI summary."""

from mus.api.routes import (
    associations,
    audit,
    calendar,
    clocks,
    draws,
    matches,
    pairs,
    people,
    publishing,
    scoreboards,
    signups,
    standings,
    streams,
    tokens,
    tournaments,
    webhooks,
)

ALL_ROUTES = (
    tournaments.route,
    draws.route,
    pairs.route,
    signups.route,
    matches.route,
    calendar.route,
    clocks.route,
    standings.route,
    publishing.route,
    tokens.route,
    audit.route,
    streams.route,
    scoreboards.route,
    webhooks.route,
    associations.route,
    people.route,
)
