import pytest

from tests.support.server import Server, checked


@pytest.fixture(scope="session")
def uvicorn_server(tmp_path_factory):
    with checked(Server(tmp_path_factory.mktemp("uvicorn"), args=["--server", "uvicorn"])) as made:
        yield made.start()


@pytest.fixture(params=["daphne", "uvicorn"])
def server(request):
    """The socket's tests pass on both servers."""
    return request.getfixturevalue(f"{request.param}_server")
