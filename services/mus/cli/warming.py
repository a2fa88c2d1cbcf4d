"""Tune a long-running process, once it has imported and built everything."""

import gc


def spare_the_collector() -> None:
    """Keep what is loaded so far out of the garbage collector's walks.

    Left alone, it walks all of Flask and Celery now and then, and every request waits.
    """
    gc.collect()
    gc.freeze()
