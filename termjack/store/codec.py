"""Dataclasses to JSON and back. Their annotations are the schema of everything stored.

A field with a default may be absent from the JSON, which is how a stored record gains a field.
"""

import json
from collections.abc import Callable, Collection
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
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


@cache
def _reader(kind: Any) -> Reader:
    origin, args = get_origin(kind), get_args(kind)
    if kind is Any:
        return lambda data, place: data
    if origin is Literal:
        return lambda data, place: _expect(data in args, data, place)
    if origin is list:
        return _list_of(_reader(args[0]))
    if origin is dict:
        return _dict_of(_reader(args[0]), _reader(args[1]))
    if origin in (Union, UnionType):
        return _either([_reader(choice) for choice in args])
    if is_dataclass(kind):
        return _record(kind)
    if issubclass(kind, Enum):
        values = [member.value for member in kind]
        return lambda data, place: kind(_expect(data in values, data, place))
    if kind is str:
        return lambda data, place: _expect(type(data) is str and data.isprintable(), data, place)
    if kind in (int, float):
        return _number(kind)
    return lambda data, place: _expect(type(data) is kind, data, place)


def _list_of(read_item: Reader) -> Reader:
    def read(data: Any, place: str) -> list[Any]:
        _expect(type(data) is list, data, place)
        return [read_item(item, place) for item in data]

    return read


def _dict_of(read_key: Reader, read_value: Reader) -> Reader:
    def read(data: Any, place: str) -> dict[Any, Any]:
        _expect(type(data) is dict, data, place)
        return {read_key(key, place): read_value(value, place) for key, value in data.items()}

    return read


def _record(kind: Any) -> Reader:
    readers = {field.name: _reader(cast(type, field.type)) for field in fields(kind)}
    required = {
        field.name
        for field in fields(kind)
        if field.default is MISSING and field.default_factory is MISSING
    }

    def read(data: Any, place: str) -> Any:
        _expect(type(data) is dict, data, place)
        values = {
            name: read_field(data.get(name), name)
            for name, read_field in readers.items()
            if name in data or name in required
        }
        return kind(**values)

    return read


def _number(kind: Any) -> Reader:
    def read(data: Any, place: str) -> Any:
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
