"""Whatever arrives, the pure functions that read it give a value or a refusal."""

import msgpack
from hypothesis import given, settings
from hypothesis import strategies as st

from rainbow_engine import UnreadableMove, read_move
from rainbow_race.live.requests import Request, read_request, type_of
from rainbow_race.rooms.codes import read_code
from rainbow_race.rooms.names import read_name
from rainbow_race.rooms.refusal import Refusal
from rainbow_race.rooms.settings import Settings, amend, custom_seed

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
@given(st.binary(max_size=40), st.sampled_from(Request.__subclasses__()), st.data())
def test_the_decoder_reads_or_refuses_anything(noise, kind, data):
    name = kind.__struct_config__.tag
    fields = {field: data.draw(values) for field in kind.__struct_fields__}
    frame = msgpack.packb(fields | {"type": name})
    cut = data.draw(st.integers(0, len(frame)))
    for bytes_ in (noise, frame[:cut] + noise):
        assert isinstance(read_or_refuse(read_request, bytes_), Request | None)
    request = read_or_refuse(read_request, frame)
    assert request is None or type_of(request) == name


@seeded
@given(st.text() | st.text("dDrwtTf1234>: 0"), st.sampled_from(Settings.__struct_fields__), values)
def test_typed_text_is_read_to_a_fixed_point_or_refused(text, setting, value):
    for read in (read_move, read_code, read_name, lambda seed: custom_seed(None, {"seed": seed})):
        if (found := read_or_refuse(read, text)) is not None:
            assert read(str(found)) == found
    assert isinstance(read_or_refuse(amend, Settings(), {setting: value}), Settings | None)
