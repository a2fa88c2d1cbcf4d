"""Compare today's answer with one that a release gave."""

# A later release may fit its models again, so of what they give only the shape is kept.
FITTED_FIELDS = {"chance", "rating", "uncertainty", "provisional", "rating_history"}
FITTED_ROUTES = ("/analysis", "/ratings", "/style")


def assert_as_then(path, now, then):
    assert not _shape(then) - _shape(now), path
    if not path.endswith(FITTED_ROUTES):
        kept = _without_fitted(then)
        assert as_far_as(now, kept) == kept, path


def as_far_as(now, then):
    """A later release may add fields to an answer, and change nothing else."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_far_as(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


def _without_fitted(answer):
    if isinstance(answer, dict):
        return {key: _without_fitted(it) for key, it in answer.items() if key not in FITTED_FIELDS}
    return list(map(_without_fitted, answer)) if isinstance(answer, list) else answer


def _shape(answer, place=""):
    """Each place that holds a value, with its JSON type. A list's items share one place."""
    if isinstance(answer, dict):
        return {each for key, it in answer.items() for each in _shape(it, f"{place}.{key}")}
    if isinstance(answer, list):
        return {each for it in answer for each in _shape(it, f"{place}[]")}
    kind = {bool: "boolean", int: "number", float: "number", str: "string"}.get(type(answer))
    return {(place, kind)} if kind else set()
