"""Settings: what a name like `fruit` or `board.jumps.87` points to, and how it changes a tree."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_origin

from playout.errors import Fault, InputError
from playout.rules.game_schema import Board, Chance, Face, Game, Token
from playout.rules.model import adapter, bare, convert, inside, is_model, unknown_key
from playout.rules.nodes import Node, Origin, Table, Text, child, origin_of, refuse, table, text
from playout.rules.words import fold, keyword, quote, suggest

FIXED = ("family", "extends", "parameters", "variants")

# Giving one of these keys takes away those that it cannot stand beside.
_REPLACES: dict[tuple[type, str], tuple[str, ...]] = {
    (Board, "length"): ("spaces",),
    (Board, "spaces"): ("length",),
    (Chance, "dice"): ("spinner", "bag", "replace"),
    (Chance, "spinner"): ("dice", "rolls", "bag", "replace"),
    (Chance, "bag"): ("dice", "rolls", "spinner"),
}


@dataclass(frozen=True, eq=False)
class Setting:
    """One change to a game, which the schema has passed."""

    name: str  # as typed
    origin: Origin
    path: tuple[str, ...]
    kinds: tuple[Any, ...]  # the annotation of the whole game, then of each step of the path
    node: Node
    understood: Any  # the value as the schema read it
    may_be_absent: bool = False  # whether a `null` may find nothing to remove

    @cached_property
    def target(self) -> tuple[str, ...]:
        """Equal for two settings that change the same key."""
        return tuple(map(_entry, self.path))

    def value_in(self, game: Game) -> Any:
        """What `game` has at this setting's path, its defaults included."""
        value: Any = game
        for key in self.path:
            if isinstance(value, dict):
                value = next((v for k, v in value.items() if _entry(k) == _entry(key)), None)
            elif value is not None:
                value = getattr(value, key)
        return value

    def data(self, value: Any) -> Any:
        """A value of this setting as plain JSON data."""
        if value is None:
            return None
        return adapter(self.kinds[-1]).dump_python(value, mode="json", exclude_unset=True)


def find_path(
    name: str, model: type[Game], parameters: Mapping[str, str], root: Node
) -> tuple[tuple[str, ...], tuple[Any, ...]]:
    """The keys that `name` points to, and their annotations. Raises ValueError with the fix."""
    parts = name.split(".")
    short = {keyword(key): path for key, path in parameters.items()}
    if keyword(parts[0]) in short:
        parts[:1] = short[keyword(parts[0])].split(".")
    path: list[str] = []
    kinds: list[Any] = [model]
    node = root
    while parts:
        kind, taken = bare(kinds[-1]), 1
        if not parts[0].strip():
            raise ValueError("A part of this path is empty. Write it as in `board.length`.")
        if is_model(kind):
            key = keyword(parts[0])
            if inside(kind, key) is None:
                under = f" under {quote('.'.join(path))}" if path else ""
                fix = unknown_key(parts[0], kind, () if path else parameters)
                raise ValueError(f"There is no setting {quote(parts[0])}{under}. {fix}")
            if not path and key in FIXED:
                raise ValueError(f"`{key}` is not a setting. Change it in the game file.")
        elif get_origin(kind) is dict:
            for count in range(2, min(len(parts), 8) + 1):  # a name may itself have dots
                if isinstance(node, Table) and _find(node, ".".join(parts[:count]), kind):
                    taken = count
            key = ".".join(parts[:taken]).strip()
        else:
            spaces = path == ["board", "spaces"]
            fix = "For one space, set `board.special.NUMBER`." if spaces else "Set it as a whole."
            raise ValueError(f"{quote('.'.join(path))} has no keys. {fix}")
        path.append(key)
        kinds.append(inside(kind, key))
        node, parts = child(node, key), parts[taken:]
    return tuple(path), tuple(kinds)


def read_setting(
    name: str, node: Node, model: type[Game], parameters: Mapping[str, str], root: Node
) -> Setting:
    """Checks a setting by itself. Whether it fits the rest of the game shows when it is applied."""
    origin = origin_of(node, origin_of(name))
    try:
        path, kinds = find_path(name, model, parameters, root)
    except ValueError as error:
        raise InputError(origin_of(name, origin).fault(str(error), name.strip())) from None
    understood = None if node is None else convert(node, kinds[-1], name.strip())
    return Setting(name.strip(), origin, path, kinds, node, understood)


def in_order(settings: Iterable[Setting]) -> list[Setting]:
    """The settings of one mapping, whole values first, so that the order of keys means nothing."""
    ordered = sorted(settings, key=lambda setting: len(setting.path))
    first: dict[tuple[str, ...], Setting] = {}
    refuse(
        setting.origin.fault(f"Sets the same key as {quote(other.name)}. Remove one.", setting.name)
        for setting in ordered
        if (other := first.setdefault(setting.target, setting)) is not setting
    )
    return ordered


def apply(root: Table, setting: Setting, written: Table) -> Table:
    """A copy of `root` with one change, or `root` itself if there was nothing to remove.

    `written` is the game before any setting: two variants may both remove one of its keys.
    """

    def change(node: Node, before: Node, depth: int) -> Table:
        kind, key = bare(setting.kinds[depth]), setting.path[depth]
        last = depth == len(setting.path) - 1
        here = node if isinstance(node, Table) else table((), setting.origin)
        typed = _find(here, key, kind)
        was = _find(before, key, kind) if isinstance(before, Table) else None
        if typed is None and not is_model(kind):
            is_outcome = bare(setting.kinds[depth + 1]) in (Face, Token)
            removes = setting.node is None and not (was or setting.may_be_absent)
            if removes or (is_outcome and not last):
                raise InputError(_nothing_there(setting, depth, here))
        if typed is None and setting.node is None:
            return here
        if last:
            gone = () if setting.node is None else _REPLACES.get((kind, key), ())
            return _with(here, typed, text(typed or key, setting.origin), setting.node, gone)
        old = None if typed is None else here[typed]
        new = change(old, child(before, was or key), depth + 1)
        return here if new is old else _with(here, typed, typed or text(key, setting.origin), new)

    return change(root, written, 0)


def extend(base: Table, new: Table, kind: Any, faults: list[Fault], within: str = "") -> Table:
    """`new` laid over `base`, key by key."""
    kind = bare(kind)
    merged, done = table(base.items(), new.origin), set[str]()
    for key, value in new.items():
        if value is not None and (gone := _REPLACES.get((kind, keyword(key)))):
            merged = _with(merged, None, key, None, gone)
    inherited = table(merged.items(), new.origin)
    for key, value in new.items():
        typed = _find(inherited, key, kind)
        if typed is None or typed in done:  # a second spelling is kept, to be refused later
            if value is not None or (is_model(kind) and inside(kind, key) is None):
                merged[key] = value
            elif not is_model(kind):
                message = f"The game that is extended has no such key. {suggest(key, base)}"
                faults.append(origin_of(key).fault(message, within + key))
            continue
        done.add(typed)
        old, inner = inherited[typed], bare(inside(kind, key))
        has_keys = is_model(inner) or get_origin(inner) is dict
        if has_keys and isinstance(old, Table) and isinstance(value, Table):
            value = extend(old, value, inner, faults, f"{within}{key}.")
        merged = _with(merged, typed, text(typed, origin_of(key)), value)
    return merged


def _with(node: Table, old: str | None, key: str, value: Node, gone: tuple[str, ...] = ()) -> Table:
    """A copy with `key` in the place of `old`. A value of None removes it."""
    pairs = [(key, value) if k == old else (k, v) for k, v in node.items()]
    if old is None and value is not None:
        pairs.append((key, value))
    if value is None or gone:
        pairs = [
            (k, v) for k, v in pairs if not (k is key and v is None) and keyword(k) not in gone
        ]
    return table(pairs, node.origin)


def _entry(key: str) -> str:
    """A key of the user's own as it is compared: `5 + 4` is the roll `4+5`."""
    faces = [face.strip() for face in fold(key).split("+")]
    return "+".join(sorted(faces)) if all(face.isdecimal() for face in faces) else fold(key)


def _find(node: Table, key: str, kind: Any) -> str | None:
    """The key of `node`, as typed, that means `key`. A special space also goes by its name."""
    same = keyword if is_model(kind) else _entry
    if key in node:
        return next(typed for typed in node if typed == key)
    wanted = same(key)
    for typed, value in node.items():
        name = None if is_model(kind) else child(value, "name")
        if same(typed) == wanted or (isinstance(name, Text) and fold(name) == wanted):
            return typed
    return None


def _nothing_there(setting: Setting, depth: int, node: Table) -> Fault:
    key, within = setting.path[depth], ".".join(setting.path[:depth])
    fix = suggest(key, node) if node else "This game has none."
    if setting.node is not None and not fix.startswith("Did"):
        fix += f" To add one, set {quote(f'{within}.{key}')} as a whole."
    return setting.origin.fault(f"{quote(within)} has no {quote(key)}. {fix}", setting.name)
