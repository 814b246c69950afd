"""Makes small changes to sound input, since noise alone never gets past a parser's first check."""

import json
from copy import deepcopy

ODD_VALUES = (
    None, True, False, 0, 1, -1, 2, 3, 9, 17, 255, 2**31, 2**63, -(10**30), 10**99,
    0.5, 1.0, -0.0, 1e308, float("nan"), float("inf"),
    "", " ", "a1", "B1", "d4", "a0", "z9", "a" + "9" * 5000, "a²", "\uff41\uff11", "NESW", "NN", "\u017f",
    "-", "x" * 300, "\0", "\ud800", "\x1b[2J", "{0}{key}", "../..", "<b>", "ちひろ", "\u2028", "\uff11",
    "tee-", "tee-star",
    [], [[]], [None], [0, 0], [""], ["S"], ["SC"], ["seal"] * 20, {}, {"": {}}, {"a1": None}, {"²": []},
)  # fmt: skip
ODD_BYTES = (
    b"\0", b"\xff", b"\xef\xbb\xbf", b"\xff\xfe", b"\xed\xa0\x80", b"\r", b"\n", b"\\", b"\\ud800", b"\x7e",
    b'"', b"'''", b"[", b"]", b"{", b"}", b",", b"=", b".", b"#", b"-", b"e999", b"nan", b"NaN",
    b"0x" + b"f" * 900, b"9" * 5000, b"[" * 600, b"1979-05-27", b"07:32:00",
)  # fmt: skip


def places(data):
    """Yields each container in `data`, with each of its keys."""
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from places(data[key])


def mutated(data, chance):
    """Returns a copy with up to three values replaced, nudged, dropped, repeated or renamed."""
    root = [deepcopy(data)]
    for _ in range(chance.choice((1, 1, 1, 2, 3))):
        everywhere = list(places(root))
        # By kind first, so that a long list does not take every turn.
        kind = chance.choice(list(dict.fromkeys(key if isinstance(key, str) else 0 for _, key in everywhere)))
        holder, key = chance.choice(
            [it for it in everywhere if (it[1] if isinstance(it[1], str) else 0) == kind]
        )
        _mutate(holder, key, [other[at] for other, at in everywhere], holder is root, chance)
    return root[0]


def _mutate(holder, key, others, is_root, chance):
    value, way = holder[key], chance.randrange(4 if is_root else 7)
    if way == 0:
        holder[key] = deepcopy(chance.choice(ODD_VALUES))
    elif way == 1:
        holder[key] = deepcopy(
            chance.choice([it for it in (*others, *ODD_VALUES) if type(it) is type(value)])
        )
    elif way == 2:
        holder[key] = deepcopy(chance.choice([it for it in others if type(it) is type(value)]))
    elif way == 3:
        holder[key] = _nudged(value, chance)
    elif way == 4:
        del holder[key]
    elif isinstance(holder, list):
        holder.insert(chance.randrange(len(holder)), deepcopy(value))
    else:
        name = chance.choice([it for it in (*others, *ODD_VALUES) if isinstance(it, str)])
        holder[name] = holder.pop(key) if way == 5 else deepcopy(value)


def _nudged(value, chance):
    if type(value) is int:
        return value + chance.choice((-1, 1, 10))
    if isinstance(value, str) and value:
        at = chance.randrange(len(value))
        return value[:at] + chance.choice(("", *value, *"SC.#19")) + value[at + chance.randrange(2) :]
    return value[: chance.randrange(len(value) + 1)] if isinstance(value, list) else [value]


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        start = chance.randint(0, len(data))
        end = start + chance.choice((0, 0, 1, 1, 4, 30, len(data)))
        flipped = bytes(byte ^ 1 << chance.randrange(8) for byte in data[start : start + 1])
        data[start:end] = chance.choice(
            (
                b"",
                flipped,
                chance.randbytes(2),
                chance.choice(ODD_BYTES),
                chance.choice(ODD_BYTES),
                2 * data[start:end],
            )
        )
    return bytes(data)


def as_json(data):
    return json.dumps(data).encode()


def as_json_lines(data):
    return b"\n".join(map(as_json, data if isinstance(data, list) else [data]))


def as_toml(data):
    pairs = data.items() if isinstance(data, dict) else [("data", data)]
    return "\n".join(f"{_toml(key)} = {_toml(value)}" for key, value in pairs).encode(errors="surrogatepass")


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(it)}" for key, it in value.items()) + "}"
    if isinstance(value, list):
        return "[\n" + ",\n".join(map(_toml, value)) + "]"
    if value is None:
        return "1979-05-27T07:32:00Z"  # TOML has no null, and JSON has no date
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def spoilt(data, write, chance):
    return damaged(write(data), chance) if chance.random() < 0.25 else write(mutated(data, chance))
