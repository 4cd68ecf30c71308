"""Tests of each mode that writes to more than one slot, run again on a cluster."""

# ruff: noqa: F401

from tests.events.conftest import event, server, servers
from tests.events.test_rounds import (
    test_a_league_is_placed_across_its_heats,
    test_an_event_that_nobody_follows_still_ends,
)
from tests.social.test_daily import (
    test_another_tab_is_led_back_to_the_running_try,
    test_one_deal_a_day_and_only_first_tries_count,
)
from tests.social.test_quick_match import test_in_a_crowd_nobody_is_paired_twice
from tests.social.test_ratings import test_a_loser_cannot_void_a_match
