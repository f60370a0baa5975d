"""What the package uses of dimsat.h, under the same names. A call releases the interpreter lock."""

import ctypes
import os
from ctypes import (POINTER, Structure, byref, c_bool, c_char_p, c_double, c_int, c_int64, c_size_t,
                    c_uint, c_uint8, c_uint64, c_void_p)
from pathlib import Path
from typing import Any

(OK, INVALID, TOO_LARGE, IO, BUG, TIMEOUT, INTERRUPTED, NO_MEMORY, INCOMPLETE,
 UNDECIDED) = range(10)
PRODUCT, SUM, UNION = range(3)
AT_LEAST, AT_MOST = 3, 4
ROWS, HYPOTHESES, YAML = range(3)
ENGINES = ["auto", "sat"]
NODE_KINDS = ["point", "hypothesis", "target", "omitted"]
VERDICTS = [None, False, True]

Note = ctypes.CFUNCTYPE(None, c_void_p, c_char_p)
Progress = ctypes.CFUNCTYPE(None, c_void_p, c_double, c_char_p)


class DimsatSettings(Structure):
    _fields_ = [("seconds", c_double), ("memory", c_size_t), ("threads", c_uint), ("engine", c_int),
                ("note", Note), ("progress", Progress), ("user", c_void_p),
                ("record_steps", c_bool)]


class DimsatReading(Structure):
    _fields_ = [("header", c_char_p), ("names", c_char_p)]


class DimsatMatrix(Structure):
    _fields_ = [("points", c_size_t), ("rows", c_size_t), ("targets", c_size_t),
                ("labels", c_char_p), ("all_hypotheses", c_bool), ("name", c_char_p),
                ("point_names", POINTER(c_char_p)), ("concept_names", POINTER(c_char_p))]


class DimsatValue(Structure):
    _fields_ = [("numerator", c_int64), ("denominator", c_int64)]


class DimsatBounds(Structure):
    _fields_ = [("lower", DimsatValue), ("upper", DimsatValue), ("exact", c_bool)]


class DimsatGoal(Structure):
    _fields_ = [("floor", c_int64), ("ceiling", c_int64)]


class DimsatExample(Structure):
    _fields_ = [("point", c_size_t), ("label", c_bool)]


class DimsatExamples(Structure):
    _fields_ = [("at", POINTER(DimsatExample)), ("count", c_size_t)]


class DimsatIndices(Structure):
    _fields_ = [("at", POINTER(c_size_t)), ("count", c_size_t)]


class DimsatTeachingSet(Structure):
    _fields_ = [("target", c_size_t), ("examples", DimsatExamples)]


class DimsatNode(Structure):
    _fields_ = [("kind", c_int), ("answer", DimsatExample), ("subject", c_size_t),
                ("labels", POINTER(c_uint8)), ("first_child", c_size_t), ("children", c_size_t)]


class DimsatDecodedKey(Structure):
    _fields_ = [("key", DimsatExamples), ("output", POINTER(c_uint8))]


class DimsatKeyChoice(Structure):
    _fields_ = [("sample", DimsatExamples), ("key", c_size_t)]


class DimsatWitness(Structure):
    _fields_ = [("sample", DimsatExamples), ("certificate", DimsatExamples),
                ("sequence", DimsatExamples), ("fingerprints", DimsatExamples),
                ("points", DimsatIndices), ("subclass", DimsatIndices),
                ("teaching_sets", POINTER(DimsatTeachingSet)), ("teaching_set_count", c_size_t),
                ("nodes", POINTER(DimsatNode)), ("node_count", c_size_t),
                ("decoder", POINTER(DimsatDecodedKey)), ("key_count", c_size_t),
                ("choices", POINTER(DimsatKeyChoice)), ("choice_count", c_size_t)]


class DimsatCnfOptions(Structure):
    _fields_ = [("quantified", c_bool), ("break_symmetry", c_bool), ("shuffle", c_bool),
                ("seed", c_uint64), ("incremental", c_bool), ("strongest_bound", c_size_t)]


class DimsatShard(Structure):
    _fields_ = [("index", c_size_t), ("count", c_size_t)]


class DimsatHunt(Structure):
    _fields_ = [("claim", c_char_p), ("points", c_size_t), ("pairs", c_bool),
                ("invariant_under", POINTER(c_char_p)), ("invariant_count", c_size_t),
                ("seed", c_uint64), ("shard", DimsatShard), ("where", c_char_p),
                ("maximise", c_char_p), ("minimise", c_char_p), ("groups", c_char_p),
                ("sweep", c_bool), ("proof", c_char_p)]


class DimsatHuntOutcome(Structure):
    _fields_ = [("counterexample", c_void_p), ("classes", c_size_t), ("exhaustive", c_bool),
                ("settled_points", c_size_t), ("premise_met", c_int), ("best", c_void_p),
                ("best_value", c_char_p)]


class DimsatCensusOptions(Structure):
    _fields_ = [("points", c_size_t), ("pairs", c_bool), ("where", c_char_p),
                ("measures", c_char_p)]


class DimsatCensusEntry(Structure):
    _fields_ = [("matrix", DimsatMatrix), ("labelled", c_size_t), ("measure_count", c_size_t),
                ("names", POINTER(c_char_p)), ("values", POINTER(DimsatValue))]


# The result and then the arguments. P is any pointer but one to text.
P, TEXT, SIZE, STATUS = c_void_p, c_char_p, c_size_t, c_int
PROTOTYPES: dict[str, list[Any]] = {
    "dimsat_run_new": [P, P],
    "dimsat_run_free": [None, P],
    "dimsat_run_resume": [None, P],
    "dimsat_run_limit_time": [STATUS, P, c_double],
    "dimsat_interrupt": [None, P],
    "dimsat_message": [TEXT, P],
    "dimsat_read_with": [STATUS, P, TEXT, P, P],
    "dimsat_read_text": [STATUS, P, TEXT, TEXT, P],
    "dimsat_set": [STATUS, P, TEXT, TEXT],
    "dimsat_description_free": [None, P],
    "dimsat_family_info": [c_bool, SIZE, P, P],
    "dimsat_list": [STATUS, P, P],
    "dimsat_class_build": [STATUS, P, P, P],
    "dimsat_class_restrict": [STATUS, P, P, P, SIZE, P],
    "dimsat_class_combine": [STATUS, P, c_int, P, SIZE, P],
    "dimsat_class_dual": [STATUS, P, P, P],
    "dimsat_class_close": [STATUS, P, P, c_bool, c_bool, P],
    "dimsat_class_without": [STATUS, P, P, P, P],
    "dimsat_class_free": [None, P],
    "dimsat_points": [SIZE, P],
    "dimsat_targets": [SIZE, P],
    "dimsat_listed_rows": [SIZE, P],
    "dimsat_all_hypotheses": [c_bool, P],
    "dimsat_labels": [c_bool, P, SIZE, SIZE, P],
    "dimsat_point_name": [TEXT, P, SIZE],
    "dimsat_isomorphic": [STATUS, P, P, P, c_bool, P, P],
    "dimsat_class_write": [STATUS, P, P, c_int, P],
    "dimsat_draw": [STATUS, P, P, TEXT, P, P],
    "dimsat_analysis_new": [STATUS, P, P, P],
    "dimsat_analysis_free": [None, P],
    "dimsat_measure": [STATUS, P, TEXT, P],
    "dimsat_measure_info": [c_bool, SIZE, P, P],
    "dimsat_prove": [STATUS, P, TEXT, DimsatGoal, P],
    "dimsat_witness": [STATUS, P, TEXT, P],
    "dimsat_witness_free": [None, P],
    "dimsat_measure_cnf": [STATUS, P, TEXT, c_int, SIZE, P, P],
    "dimsat_decide": [STATUS, P, TEXT, P],
    "dimsat_hunt_outcome": [STATUS, P, P, P],
    "dimsat_census_new": [STATUS, P, P, P],
    "dimsat_census_next": [STATUS, P, P],
    "dimsat_census_free": [None, P],
    "dimsat_output_open": [STATUS, P, TEXT, P],
    "dimsat_output_stream": [P, P],
    "dimsat_output_close": [STATUS, P, STATUS],
}
LIBC_PROTOTYPES: dict[str, list[Any]] = {
    "open_memstream": [P, P, P],
    "ferror": [c_int, P],
    "fclose": [c_int, P],
    "free": [None, P],
}


def load(path: str | None, prototypes: dict[str, list[Any]]) -> ctypes.CDLL:
    loaded = ctypes.CDLL(path)
    for name, (result, *arguments) in prototypes.items():
        function = getattr(loaded, name)
        function.restype = result
        function.argtypes = arguments
    return loaded


library = load(str(Path(__file__).with_name("libdimsat.so")), PROTOTYPES)
libc = load(None, LIBC_PROTOTYPES)


def c_text(text: str) -> bytes:
    """C would end the text at a NUL, and so answer another question."""
    if "\0" in text:
        raise ValueError(f"{text!r} has a NUL character")
    return text.encode()


def c_text_or_null(text: str | None) -> bytes | None:
    return None if text is None else c_text(text)


def c_path(path: str | os.PathLike[str]) -> bytes:
    c_text(os.fsencode(path).decode(errors="replace"))
    return os.fsencode(path)


def c_count(number: int, what: str, bits: int = 31) -> int:
    """ctypes would wrap a number round without a word."""
    if not 0 <= number < 2**bits:
        raise ValueError(f"{what} must be from 0 to 2^{bits} - 1, not {number}")
    return number


def summaries(info: Any) -> dict[str, str]:
    name, summary = c_char_p(), c_char_p()
    found: dict[str, str] = {}
    while info(len(found), byref(name), byref(summary)):
        found[(name.value or b"").decode()] = (summary.value or b"").decode()
    return found


def measures() -> dict[str, str]:
    """The name of each measure, with a line on what it is."""
    return summaries(library.dimsat_measure_info)


def families() -> dict[str, str]:
    """The name of each family, with a line on what it is."""
    return summaries(library.dimsat_family_info)
