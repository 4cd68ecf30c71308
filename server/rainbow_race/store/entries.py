"""Structs as stored: one line of JSON each."""

from typing import TypeVar

import msgspec

from ..protocol.errors import Refusal
from ..rooms.room import Entry

T = TypeVar("T")

ENTRY: msgspec.json.Decoder[Entry] = msgspec.json.Decoder(Entry)


class NewerData(Refusal):
    """Something stored that this release cannot read, and so must not touch."""

    def __init__(self) -> None:
        sentence = "This room needs a newer server. Try again shortly."
        super().__init__("unavailable", "newer_data", sentence)


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def decode(text: str, decoder: msgspec.json.Decoder[T]) -> T:
    try:
        return decoder.decode(text)
    except msgspec.DecodeError:
        raise NewerData from None
