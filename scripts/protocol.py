"""Writes the client's types from the server's structs. With --check, fails if they are stale."""

import json
import sys
from pathlib import Path

from msgspec import inspect

from rainbow_race.moderation import protocol  # noqa: F401
from rainbow_race.modes import installed
from rainbow_race.protocol.messages import Message
from rainbow_race.protocol.requests import Request

TARGET = Path(__file__).parent.parent / "client_js/src/protocol/generated.ts"

_PLAIN = {
    inspect.AnyType: "unknown",
    inspect.BoolType: "boolean",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


def typescript() -> str:
    installed()  # Each mode declares its own requests and messages.
    named: dict[str, str] = {}

    def spell(kind: inspect.Type) -> str:
        match kind:
            case inspect.UnionType():
                return " | ".join(dict.fromkeys(map(spell, kind.types)))
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.ListType():
                return f"Array<{spell(kind.item_type)}>"
            case inspect.TupleType():
                return f"[{', '.join(map(spell, kind.item_types))}]"
            case inspect.DictType():
                return f"Record<string, {spell(kind.value_type)}>"
            case inspect.StructType() | inspect.TypedDictType():
                named[kind.cls.__name__] = fields_of(kind)
                return kind.cls.__name__
        return _PLAIN[type(kind)]

    def fields_of(kind: inspect.StructType | inspect.TypedDictType) -> str:
        fields, may_omit = [], False
        if isinstance(kind, inspect.StructType) and kind.tag:
            fields.append(f"type: {json.dumps(kind.tag)}")
            may_omit = issubclass(kind.cls, Request) or kind.cls.__struct_config__.omit_defaults
        for field in kind.fields:
            mark = "?" if may_omit and not field.required else ""
            fields.append(f"{field.encode_name}{mark}: {spell(field.type)}")
        line = f"{{ {'; '.join(fields)} }}"
        return line if len(line) < 80 else "{\n" + "".join(f"  {f};\n" for f in fields) + "}"

    for name, base in (("ServerMessage", Message), ("ClientMessage", Request)):
        own = [cls for cls in base.__subclasses__() if cls.__module__.startswith("rainbow_race.")]
        named[name] = " | ".join(sorted(map(spell, inspect.multi_type_info(own))))
    types = [f"export type {name} = {named[name]};\n" for name in sorted(named)]
    return "// Written by `make protocol` from the server's structs. Do not edit.\n" + "".join(
        types
    )


if __name__ == "__main__":
    if sys.argv[1:] != ["--check"]:
        TARGET.write_text(typescript())
    elif TARGET.read_text() != typescript():
        sys.exit(f"{TARGET.name} is stale. Run `make protocol`.")
