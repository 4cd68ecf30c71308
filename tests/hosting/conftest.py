from tests.server.conftest import ada, ben, cy, other_server, server  # noqa: F401
