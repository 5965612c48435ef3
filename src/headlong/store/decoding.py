"""States, inputs and events, back from the JSON values that `engine/codec.py` makes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache, lru_cache
from math import isfinite
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from headlong.dice import Dice
from headlong.engine.command import Command
from headlong.engine.creatures import Creature, Members
from headlong.engine.records import Record, Records, changed
from headlong.engine.rules import Rules
from headlong.engine.settings import Circumstance, House, HouseRule, Key, Setting, Supplies
from headlong.engine.stats import Stat, Stats
from headlong.errors import BadInput
from headlong.mechanics import stats
from headlong.registry import all_keys
from headlong.words import quoted

T = TypeVar("T")
Decoder = Callable[[Any, Rules], Any]

_CREATURE_FIELDS = {field.name for field in fields(Creature)}


def decode(kind: type[T], data: Any, rules: Rules) -> T:
    """Rebuild a record under these rules. It checks shapes, and judges nothing."""
    return cast(T, _decoder(cast(Any, kind))(data, rules))


def _expect(holds: bool, data: Any, wanted: object) -> Any:
    if not holds:
        raise BadInput(f"expected {wanted}, but found {quoted(data)}.", "bad_save")
    return data


def _named(choices: Mapping[str, Any], data: Any) -> Any:
    return choices[_expect(isinstance(data, str) and data in choices, data, " or ".join(choices))]


def _tagged(tag: str, kinds: Mapping[str, Any], data: Any, rules: Rules) -> Any:
    rest = dict(_expect(isinstance(data, dict), data, f"a {tag}"))
    return _decoder(_named(kinds, rest.pop(tag, None)), tagged=False)(rest, rules)


def _command(data: Any, rules: Rules) -> Any:
    return _tagged("command", {kind.code: kind for kind in rules.commands}, data, rules)


def _owned(data: Any, rules: Rules) -> Any:
    return _tagged("record", {kind.__name__: kind for kind in rules.records}, data, rules)


def _records(data: Any, rules: Rules) -> Records:
    return Records({type(each): each for each in _decoder(tuple[Record, ...])(data, rules)})


def _values(keys: Iterable[Key[Any]], data: Any) -> dict[str, Any]:
    """Any that is not among the keys is kept as it is."""
    found = {
        name: _expect(isinstance(value, str | int | float | None), value, "a setting")
        for name, value in _expect(isinstance(data, dict), data, "an object").items()
    }
    return found | {
        k.name: k.kind.read(found[k.name]) for k in keys if found.get(k.name) is not None
    }


def _setting(data: Any, rules: Rules) -> Setting:
    rest = dict(_expect(isinstance(data, dict), data, "a setting"))
    # Those of our other systems are read too, since the chase may go on under one.
    house_rules, circumstances = _keys(HouseRule, rules), _keys(Circumstance, rules)
    house = House(**_values(house_rules, rest.pop("house", {}))).in_full(rules.house)
    return Setting(**_values(circumstances, rest), house=house).in_full(rules.keys(Circumstance))


@lru_cache(maxsize=32)
def _keys(kind: type[Key[Any]], rules: Rules) -> list[Key[Any]]:
    return list({**all_keys(kind), **{key.name: key for key in rules.keys(kind)}}.values())


def _supplies(data: Any, _: Rules) -> Supplies:
    counts = _expect(isinstance(data, dict), data, "supplies")
    return Supplies(**{name: _expect(type(n) is int, n, "a count") for name, n in counts.items()})


def _creature(data: Any, rules: Rules) -> Creature:
    """Its stats stand beside its fields. Any that these rules do not know are kept as they are."""
    _expect(isinstance(data, dict), data, "a Creature")
    own = {name: value for name, value in data.items() if name in _CREATURE_FIELDS}
    stated = {name: value for name, value in data.items() if name not in own}
    known = _stats_under(rules)
    unknown = _values((), {name: value for name, value in stated.items() if name not in known})
    read = {name: _stat(known[name], value) for name, value in stated.items() if name in known}
    creature: Creature = _record(Creature)(own, rules)
    return changed(creature, stats=Stats(known, unknown).including(read))


def _stat(key: Key[Any], data: Any) -> Any:
    try:
        return key.default if data is None else key.kind.read(data)
    except BadInput as error:
        raise BadInput(f"{key.name}: {error}", "bad_save") from None


@lru_cache(maxsize=16)
def _stats_under(rules: Rules) -> Mapping[str, Key[Any]]:
    return stats.UNSTATED.knowing(rules.keys(Stat)).known


def _members(data: Any, rules: Rules) -> Members:
    return Members(_decoder(tuple[Creature, ...])(_expect(bool(data), data, "members"), rules))


def _number(data: Any, _: Rules) -> Any:
    return _expect(
        type(data) in (int, float) and abs(data) < 1e12 and isfinite(data), data, "a number"
    )


_SPECIAL: dict[Any, Decoder] = {
    Rules: lambda _, rules: rules,
    Command: _command,
    Record: _owned,
    Records: _records,
    Setting: _setting,
    Supplies: _supplies,
    Creature: _creature,
    Members: _members,
    Dice: lambda data, _: Dice.parse(_expect(isinstance(data, str), data, "dice")),
    float: _number,
}


@cache
def _decoder(kind: Any, tagged: bool = True) -> Decoder:
    origin, parts = get_origin(kind), get_args(kind)
    if kind in _SPECIAL:
        return _SPECIAL[kind]
    if kind in (int, str, bool, NoneType):
        return lambda data, _: _expect(type(data) is kind, data, kind.__name__)
    if origin is Literal:
        return lambda data, _: _expect(data in parts, data, f"one of {parts}")
    if origin is Mapping:
        return lambda data, _: _expect(isinstance(data, dict), data, "an object")
    if origin in (tuple, frozenset):
        item = _decoder(parts[0])
        return lambda data, rules: origin(
            item(each, rules) for each in _expect(isinstance(data, list), data, "a list")
        )
    if origin in (Union, UnionType):
        return _first_of([_decoder(part) for part in parts])
    if issubclass(kind, tuple):
        return _named_tuple(kind)
    if issubclass(kind, Enum):
        members = {str(member): member for member in kind}
        return lambda data, _: _named(members, data)
    return _owned if tagged and issubclass(kind, Record) else _record(kind)


def _named_tuple(kind: Any) -> Decoder:
    """It is written as a list."""
    parts = [_decoder(hint) for hint in get_type_hints(kind).values()]

    def named(data: Any, rules: Rules) -> Any:
        _expect(isinstance(data, list) and len(data) == len(parts), data, f"a {kind.__name__}")
        return kind(*(part(each, rules) for part, each in zip(parts, data, strict=True)))

    return named


def _first_of(decoders: list[Decoder]) -> Decoder:
    def first(data: Any, rules: Rules) -> Any:
        for decoder in decoders[1:]:
            try:
                return decoder(data, rules)
            except BadInput:
                continue
        return decoders[0](data, rules)

    return first


@cache
def _record(kind: Any) -> Decoder:
    if not is_dataclass(kind) or not isinstance(kind, type):
        raise TypeError(f"A field of type {kind} cannot be saved.")
    hints = get_type_hints(kind)
    known = {
        field.name: _decoder(hints[field.name])
        for field in fields(kind)
        if hints[field.name] is not Stats
    }
    needed = {f.name for f in fields(kind) if f.default is f.default_factory is MISSING}

    def record(data: Any, rules: Rules) -> Any:
        _expect(isinstance(data, dict), data, f"a {kind.__name__}")
        _expect(needed <= data.keys() <= known.keys(), list(data), f"the keys of a {kind.__name__}")
        values = {}
        for name, value in data.items():
            try:
                values[name] = known[name](value, rules)
            except BadInput as error:
                raise BadInput(f"{name}: {error}", "bad_save") from None
        return kind(**values)

    return record
