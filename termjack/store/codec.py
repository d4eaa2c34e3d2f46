"""Dataclasses to JSON and back. Their annotations are the schema of everything stored.

A field with a default may be absent from the JSON, which is how a stored record gains a field.
"""

import json
from collections.abc import Callable, Collection
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache, partial
from types import UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin

T = TypeVar("T")
Reader = Callable[[Any, str], Any]  # takes parsed JSON, and the name of its place

_HUGE = 10**24


def field_names(kind: Any) -> Collection[str]:
    return cast(Collection[str], kind.__dataclass_fields__)


def as_dict(record: object) -> dict[str, Any]:
    return {name: getattr(record, name) for name in field_names(type(record))}


encode = json.JSONEncoder(default=as_dict).encode


def build(kind: type[T], data: object) -> T:
    """A record from parsed JSON. Raises ValueError, naming the place, where it does not fit."""
    return cast(T, _reader(cast(type, kind))(data, "it"))


def _expect(fits: bool, data: Any, place: str) -> Any:
    if not fits:
        raise ValueError(f"{place} is missing or wrong")
    return data


def _exactly(kind: type, data: Any, place: str) -> Any:
    return data if type(data) is kind else _expect(False, data, place)


def _text(data: Any, place: str) -> Any:
    return data if type(data) is str and data.isprintable() else _expect(False, data, place)


@cache
def _reader(kind: Any) -> Reader:
    origin, args = get_origin(kind), get_args(kind)
    if kind is Any:
        return lambda data, place: data
    if origin is Literal:
        return lambda data, place: args[args.index(_expect(data in args, data, place))]
    if origin is list:
        item = _reader(args[0])
        return lambda data, place: [item(each, place) for each in _exactly(list, data, place)]
    if origin is dict:
        key, value = map(_reader, args)
        return lambda data, place: {
            key(k, place): value(v, place) for k, v in _exactly(dict, data, place).items()
        }
    if origin in (Union, UnionType):
        return _either([_reader(choice) for choice in args])
    if is_dataclass(kind):
        return _record(kind)
    if issubclass(kind, Enum):
        values = [member.value for member in kind]
        return lambda data, place: kind(_expect(data in values, data, place))
    if kind is str:
        return _text
    if kind in (int, float):
        return _number(kind)
    return partial(_exactly, kind)


def _record(kind: Any) -> Reader:
    readers = {field.name: _reader(cast(type, field.type)) for field in fields(kind)}
    required = {f.name for f in fields(kind) if f.default is f.default_factory is MISSING}

    def read(data: Any, place: str) -> Any:
        _exactly(dict, data, place)
        values = {
            name: read_field(data.get(name), name)
            for name, read_field in readers.items()
            if name in data or name in required
        }
        return kind(**values)

    return read


def _number(kind: Any) -> Reader:
    def read(data: Any, place: str) -> Any:
        if type(data) is kind and -_HUGE < data < _HUGE:
            return data
        is_number = type(data) in (int, float) and abs(data) < _HUGE
        _expect(is_number and data == kind(data), data, place)  # an editor may write 5 as 5.0
        return kind(data)

    return read


def _either(readers: list[Reader]) -> Reader:
    def read(data: Any, place: str) -> Any:
        for reader in readers[:-1]:
            try:
                return reader(data, place)
            except ValueError:
                continue
        return readers[-1](data, place)

    return read
