"""Recorded matches, on a cluster."""

# ruff: noqa: F401

from tests.social.test_recorded import (
    servers,
    test_a_run_waits_sealed_and_an_hour_later_both_sides_are_rated,
    test_many_at_once_take_a_run_once_and_a_second_tap_leads_to_the_same_room,
)
