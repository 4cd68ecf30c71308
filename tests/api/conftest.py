import pytest

from tests.api.steps import TOKEN, Receiver


@pytest.fixture
def serve(serve):
    async def start(**settings):
        usual = {"api_token": TOKEN, "moves_per_second": 10_000, "move_burst": 10_000}
        return await serve(**usual | settings)

    return start


@pytest.fixture
async def receiver(cleanup):
    return await cleanup.enter_async_context(Receiver())
