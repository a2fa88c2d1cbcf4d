import pytest


@pytest.fixture
def fetch(app):
    """Gets a tournament's file from the API, which needs the pages to make it."""

    def get(cup, name, token=None, **query):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        client = app.test_client(use_cookies=False)
        return client.get(f"/api/v1{cup.path}/{name}", query_string=query, headers=headers)

    return get
