"""A small client for writing bots. It speaks only the public protocol, and reconnects by itself."""

from .event import EventClient
from .host import Host
from .racer import GIVE_UP_SECONDS, RETRY_SECONDS, RaceError, Racer

__all__ = ["GIVE_UP_SECONDS", "RETRY_SECONDS", "EventClient", "Host", "RaceError", "Racer"]
