"""Rows as users have them, to and from the library's one byte for each label."""

from collections.abc import Iterable, Mapping, Set
from typing import Any, NamedTuple

Rows = Iterable[str] | Iterable[Iterable[Any]]

DIGITS_TO_LABELS = bytes.maketrans(b"01", b"\0\1")
LABELS_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
DIGIT_OF = {0: "0", 1: "1", "0": "0", "1": "1"}  # True, 1.0 and Sage's 1 all equal 1


class Labels(NamedTuple):
    points: int
    rows: int
    data: bytes


def row_text(row: Any) -> str:
    if isinstance(row, (Set, Mapping)):
        raise ValueError("a row is a sequence of labels; for sets of points, use Class.from_sets")
    try:
        return "".join([DIGIT_OF[label] for label in row])
    except (KeyError, TypeError):
        raise ValueError(f"{row!r} is not a row of labels 0 and 1") from None


def labels_of_array(array: Any) -> Labels:
    ones = array == 1
    if not (ones | (array == 0)).all():
        raise ValueError("the array has labels other than 0 and 1")
    rows, points = array.shape
    return Labels(points, rows, ones.tobytes())


def labels_of(rows: Any) -> Labels:
    if isinstance(rows, (str, bytes, Mapping)):
        raise ValueError('the rows must be a sequence, such as ["01", "10"]')
    if hasattr(rows, "__array__"):
        rows = rows.__array__()
        if rows.ndim == 2 and rows.dtype.kind in "biuf":
            return labels_of_array(rows)
    texts = [row if isinstance(row, str) else row_text(row) for row in rows]
    widths = set(map(len, texts))
    if len(widths) > 1:
        raise ValueError(f"some rows have {min(widths)} labels, and some have {max(widths)}")
    digits = "".join(texts).encode()
    if digits.translate(None, b"01"):
        stray = next(text for text in texts if text.strip("01"))
        raise ValueError(f"{stray!r} is not a row of labels 0 and 1")
    return Labels(widths.pop() if widths else 0, len(texts), digits.translate(DIGITS_TO_LABELS))


def texts_of(data: bytes, points: int) -> list[str]:
    digits = data.translate(LABELS_TO_DIGITS).decode()
    return [digits[start:start + points] for start in range(0, len(digits), points)]
