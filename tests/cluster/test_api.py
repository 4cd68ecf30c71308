"""The webhook's outbox, on a cluster."""

# ruff: noqa: F401

from tests.api.conftest import receiver
from tests.api.test_webhook import (
    serve,
    test_a_delayed_race_is_posted_when_its_spectators_see_the_end,
    test_a_result_is_signed_and_sent_once_by_several_servers,
)
