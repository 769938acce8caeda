"""Records what the proof passes to NVIDIA's libraries, and writes it out as C for a compiler to judge."""

import ast
import ctypes
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from gpuprov.diagnose.health import cards
from gpuprov.probe import burn_card, compute, cuda, native, nvidia_counters, nvml, occupancy

from .cache import run

MODULES = (cuda, compute, occupancy, nvml, nvidia_counters, burn_card)
_FUNCTION = re.compile(r"(cu|cublas|nvml)[A-Z]\w+")
_CONSTANT = re.compile(r"_?((?:CU|CUDA|CUBLAS|NVML)_\w+)")
_BYREF = type(ctypes.byref(ctypes.c_int()))
# Without the macro, nvml.h turns each plain name into its newest version's, which ctypes does not.
PRELUDE = """#define NVML_NO_UNVERSIONED_FUNC_DEFS
#include <string.h>
#include <nvml.h>
#if __has_include(<cuda.h>)
#include <cuda.h>
#include <cublas_v2.h>
#else
typedef unsigned long long CUdeviceptr;
#endif
"""
_CLASSES = {"f": "REAL", "d": "REAL", "P": "ADDRESS", "z": "ADDRESS"}
_LENIENT = '_Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \\"-Wc++-compat\\"")'
_STRICT = '_Pragma("GCC diagnostic pop")'
_TESTS = """
#define POINTER(x) (__builtin_classify_type(x) == 5)
#define ADDRESS(x) (POINTER(x) || __builtin_types_compatible_p(__typeof__(x), CUdeviceptr))
#define WHOLE(x) (__builtin_classify_type(x) == 1)
#define REAL(x) (__builtin_classify_type(x) == 8)
#define RECORD(x) (__builtin_classify_type(x) == 12)
"""


class Named(int):
    """A constant that remembers its name in the headers."""

    name = ""


@dataclass(frozen=True)
class Argument:
    value: str  # an expression of the kind that ctypes passes
    test: str  # what must hold of `p`, the parameter
    target: str = ""  # and of `*p`
    filled: tuple[str, bytes] | None = None  # for a structure: an initializer, and the bytes that it must give
    versioned: str = ""  # its type, where the function takes any version and the header names the newest


def constants():
    """Every number that the proof has under a name of NVIDIA's."""
    found = {}
    for module in MODULES:
        for name, value in vars(module).items():
            if match := _CONSTANT.fullmatch(name):
                found[match[1]] = value
            elif isinstance(value, dict):
                found |= {text: key for key, text in value.items() if _CONSTANT.fullmatch(str(text))}
            elif hasattr(value, "VERSION"):
                found[value.VERSION] = nvidia_counters.version_of(value)
    return found | {name: bit for name, (bit, _) in cards.SLOWDOWNS.items()}


def named_in_the_source():
    trees = [ast.parse(Path(module.__file__).read_text()) for module in MODULES]
    names = {node.attr for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    return set(filter(_FUNCTION.fullmatch, names))


def record():
    """Runs all that calls NVIDIA's libraries, on ones that note each call and answer 3 to all."""
    calls, missing = {}, []

    class Recorder:
        def __getattr__(self, name):
            if name in missing:
                raise AttributeError(name)

            def call(*arguments):
                calls[name, tuple(map(describe, arguments))] = None
                for each in arguments:
                    if isinstance(each, _BYREF) and isinstance(each._obj, ctypes.c_int | ctypes.c_uint):
                        each._obj.value = 3
                    if isinstance(each, ctypes.Array) and each._type_ is nvidia_counters._Field:
                        each[0].kind, each[0].value = 1, 3

            return call

    request = {"vendor": "nvidia", "root": "", "folders": [], "skip": [], "toolkit": None, "bench": True, "burn": 1}
    with (
        mock.patch.object(native.ctypes, "CDLL", lambda *_, **__: Recorder()),
        mock.patch.multiple(compute, reply=lambda **_: None, _compare=lambda *_: None),
        mock.patch.dict(vars(cuda), _with_names(cuda)),
        mock.patch.dict(vars(nvidia_counters), _with_names(nvidia_counters)),
        mock.patch.object(nvidia_counters.os, "geteuid", lambda: 0),
        mock.patch.multiple(burn_card, reply=lambda **_: None, _LIBC=mock.Mock(memcmp=lambda *_: 0)),
    ):
        for missing[:] in ([], ["nvmlDeviceGetCurrentClocksEventReasons"]):
            nvidia_counters._Card(nvml.Nvml(), ctypes.c_void_p()).read("")
        burn_card._Burn(request | {"index": 0}).run(0)
        occupancy.nvidia()
        compute._prove_all(request, {})
        for kind in (native.TOO_NEW, native.FOREIGN):
            with mock.patch.dict(compute.os.environ, {native.UNFIT_CODE: kind}):
                compute._prove_all(request | {"bench": False}, {})
    return list(calls)


def _with_names(module):
    found = {name: Named(value) for name, value in vars(module).items() if _CONSTANT.fullmatch(name)}
    for name, value in found.items():
        value.name = name.lstrip("_")
    return found


def describe(given):
    if isinstance(given, Named):
        return Argument(given.name, "WHOLE(p) && sizeof p == sizeof(int)")
    if isinstance(given, int):  # ctypes passes a C int, however large the number or the parameter
        return Argument("(int)0", "WHOLE(p) && sizeof p == sizeof(int)")
    if given is None:
        return Argument("0", "POINTER(p)")
    if isinstance(given, bytes):
        return Argument("0", "POINTER(p)", "WHOLE(*p) && sizeof *p == 1")
    if isinstance(given, ctypes.c_void_p):
        return Argument("0", "ADDRESS(p)")
    if not isinstance(given, _BYREF | ctypes.Array):
        return Argument("(int)0", _scalar(type(given), "p"))
    whole = given._obj if isinstance(given, _BYREF) else given
    kind = whole._type_ if isinstance(whole, ctypes.Array) else type(whole)
    if issubclass(kind, ctypes.Structure):
        test, version = f"RECORD(*p) && sizeof *p == {ctypes.sizeof(kind)}", getattr(kind, "VERSION", "")
        return Argument("0", "POINTER(p)", test, _filled(kind), version and f"{version}_t *")
    # An array may stand for a structure whose fields are all alike.
    as_record = f" || RECORD(*p) && sizeof *p == {ctypes.sizeof(whole)}" * isinstance(whole, ctypes.Array)
    return Argument("0", "POINTER(p)", _scalar(kind, "*p") + as_record)


def _scalar(kind, name):
    return f"{_CLASSES.get(kind._type_, 'WHOLE')}({name}) && sizeof {name} == {ctypes.sizeof(kind)}"


def _filled(kind):
    """Numbers each scalar in turn. C does the same for a flat initializer, so equal bytes mean equal layouts."""
    data, count = bytearray(ctypes.sizeof(kind)), 0
    for name, field in kind._fields_:
        element = field._type_ if issubclass(field, ctypes.Array) else field
        for index in range(ctypes.sizeof(field) // ctypes.sizeof(element)):
            count += 1
            start, size = getattr(kind, name).offset + index * ctypes.sizeof(element), ctypes.sizeof(element)
            data[start : start + size] = (-count).to_bytes(size, sys.byteorder, signed=True)  # its sign shows its width
    values = [str(-number) for number in range(1, count + 1)]
    if kind is nvidia_counters._Field:  # it ends in a union, of which we read one member
        values[-1] = f"{{.ullVal = {values[-1]}}}"
    return ", ".join(values), bytes(data)


def judge(calls, numbers, headers, folder):
    """Raises RuntimeError, with the compiler's words, unless every call and number fits the headers."""
    prototypes = _prototypes(headers, folder)
    lines = [f'_Static_assert({name} == {value}, "{name}");' for name, value in numbers.items()]
    for name, arguments in calls:
        call = f"{name}({', '.join(each.value for each in arguments)})"
        lines += [f"#undef {name}", f'_Static_assert(WHOLE({call}) && sizeof {call} == sizeof(int), "{name}");']
        lines += [] if name in prototypes else [f"#error no prototype of {name}"]
        for number, (kind, each) in enumerate(zip(prototypes.get(name, ()), arguments, strict=False), 1):
            test = each.test + (
                f" && ({each.target})" if each.target and kind.replace("const ", "") != "void *" else ""
            )
            block = f'{each.versioned or kind} p; _Static_assert({test}, "argument {number} of {name}");'
            if each.filled:
                values, data = each.filled
                block += f" {_LENIENT} static __typeof__(*p) filled = {{{values}}}; {_STRICT}"
                block += f" unsigned char ours[] = {{{', '.join(map(str, data))}}};"
                block += f' if (memcmp(&filled, ours, sizeof ours)) return __builtin_puts("layout in {name}"), 1;'
            lines.append(f"{{ {block} }}")
    (folder / "calls.c").write_text(PRELUDE + _TESTS + "int main(void) {\n" + "\n".join(lines) + "\n}\n")
    # The first two refuse a bare number, or another enumeration's constant, where an enumeration is wanted.
    strict = ["-Wc++-compat", "-Wenum-conversion", "-Wimplicit-function-declaration", "-Werror"]
    source = folder / "calls.c"
    run("gcc", "-isystem", headers, *strict, "-Wno-deprecated-declarations", source, "-o", folder / "calls")
    run(folder / "calls")


def _prototypes(headers, folder):
    """Each function's parameter types, as gcc has read them."""
    (folder / "all.c").write_text(PRELUDE)
    run("gcc", "-isystem", headers, "-fsyntax-only", "-aux-info", folder / "prototypes", folder / "all.c")
    found = re.findall(r"\*/ extern .*?(\w+) \((.*)\);", (folder / "prototypes").read_text())
    return {name: kinds.split(", ") for name, kinds in found}
