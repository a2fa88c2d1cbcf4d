from tests.support.sharing import local

__all__ = ["local"]
