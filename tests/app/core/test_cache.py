from mus.app.core.cache import BoundedCache


def test_reading_an_entry_saves_it_from_eviction():
    cache = BoundedCache(2)
    cache.put("read", 1)
    cache.put("unread", 2)
    cache.get("read")
    cache.put("new", 3)
    assert [cache.get(key) for key in ("read", "unread", "new")] == [1, None, 3]


def test_a_value_larger_than_the_cache_is_kept_alone():
    cache = BoundedCache(10, len)
    cache.put("small", "x")
    cache.put("large", "x" * 50)
    assert (cache.get("small"), len(cache.get("large"))) == (None, 50)
