"""Whatever arrives, the pure functions that read it give a value or a refusal."""

import msgpack
from hypothesis import given, settings
from hypothesis import strategies as st

from rainbow_engine import UnreadableMove, read_move
from rainbow_race.connection.dispatch import Handler
from rainbow_race.connection.session import read_request
from rainbow_race.modes import installed
from rainbow_race.players.names import read_name
from rainbow_race.protocol.errors import Refusal
from rainbow_race.protocol.requests import Request
from rainbow_race.rooms.codes import read_code
from rainbow_race.rooms.settings import StoredSettings, amend, custom_seed

installed()  # Each mode declares its own requests.
REQUESTS = Request.__subclasses__()
HANDLERS = {kind.__struct_config__.tag: Handler(kind, None) for kind in REQUESTS}

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.text(max_size=8)
    | st.binary(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)


def read_or_refuse(read, *arguments):
    try:
        return read(*arguments)
    except (Refusal, UnreadableMove):
        return None


@seeded
@given(st.binary(max_size=40), st.sampled_from(REQUESTS), st.data())
def test_the_decoder_reads_or_refuses_anything(noise, kind, data):
    name = kind.__struct_config__.tag
    fields = {field: data.draw(values) for field in kind.__struct_fields__}
    frame = msgpack.packb(fields | {"type": name})
    cut = data.draw(st.integers(0, len(frame)))
    for bytes_ in (noise, frame[:cut] + noise):
        found = read_or_refuse(read_request, bytes_, HANDLERS)
        assert found is None or isinstance(found[0], Request)
    found = read_or_refuse(read_request, frame, HANDLERS)
    assert found is None or type(found[0]) is kind


@seeded
@given(
    st.text() | st.text("dDrwtTf1234>: 0"),
    st.sampled_from(StoredSettings.__struct_fields__),
    values,
)
def test_typed_text_is_read_to_a_fixed_point_or_refused(text, setting, value):
    for read in (read_move, read_code, read_name, lambda seed: custom_seed(None, {"seed": seed})):
        if (found := read_or_refuse(read, text)) is not None:
            assert read(str(found)) == found
    assert isinstance(
        read_or_refuse(amend, StoredSettings(), {setting: value}), StoredSettings | None
    )
