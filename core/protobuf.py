"""Message classes from a schema written as a table, so that nobody needs protoc."""

from collections.abc import Mapping
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

_Field = descriptor_pb2.FieldDescriptorProto


def message_classes(schema: Mapping[str, str]) -> dict[str, Any]:
    """Each message lists its fields as `number name type`, parted by `;`. `type*` is repeated.

    A type is a message of the schema, or a scalar type of protobuf. Every single field can be
    asked `HasField`, and repeated numbers may arrive packed or one by one.
    """
    file = descriptor_pb2.FileDescriptorProto(name="schema", syntax="proto2")
    for name, fields in schema.items():
        message = file.message_type.add(name=name)
        for number, field_name, written in map(str.split, filter(str.strip, fields.split(";"))):
            kind = written.removesuffix("*")
            label = _Field.LABEL_OPTIONAL if kind == written else _Field.LABEL_REPEATED
            field = message.field.add(name=field_name, number=int(number), label=label)
            if kind in schema:
                field.type, field.type_name = _Field.TYPE_MESSAGE, f".{kind}"
            else:
                field.type = getattr(_Field, f"TYPE_{kind.upper()}")
    return message_factory.GetMessages([file], descriptor_pool.DescriptorPool())
