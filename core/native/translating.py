"""Turns a kernel into machine code that needs neither numba nor Python to run."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.core.registry import cpu_target
from numba.np.arrayobj import populate_array

from lanescope.core.native import intrinsics
from lanescope.core.native.calling import ArrayKind, Group, Kind, group_of, results_of
from lanescope.core.native.machine_code import ENTRY, target_machine

_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_NO_WRAPPERS = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_NUMBERS = {int: numba.int64, float: numba.float64, bool: numba.boolean}
_WORD = ir.IntType(64)
_RUNTIME_PREFIXES = ("numba", "NRT", "Py", "_Py")


@cache
def _jit(function: Callable[..., object], *signature: object, is_inlined: bool = False) -> Any:
    return numba.njit(*signature, forceinline=is_inlined, **_OPTIONS, **_NO_WRAPPERS)(function)


def callee_type(function: Callable[..., object] | str, is_inlined: bool) -> Any:
    """Of a helper, or of the intrinsic with that name."""
    if isinstance(function, str):
        return cpu_target.typing_context.resolve_value_type(getattr(intrinsics, function))
    return numba.typeof(_jit(function, is_inlined=is_inlined))


def translate(function: Callable[..., object]) -> bytes:
    """An object file, whose entry is called as `calling` describes."""
    parameters = group_of(function)
    results = [_NUMBERS[kind] for kind in results_of(function)]
    returned = numba.types.Tuple(results) if len(results) > 1 else (*results, numba.void)[0]
    compiled = _jit(function, returned(*map(_numba_type, parameters.members)))
    [(signature, overload)] = compiled.overloads.items()
    module = llvm.parse_assembly(str(_entry_module(overload, parameters, results)))
    module.link_in(llvm.parse_assembly(compiled.inspect_llvm(signature)))
    _keep_only_what_runs(module)
    if needed := [f.name for f in module.functions if f.name.startswith(_RUNTIME_PREFIXES)]:
        raise TypeError(f"{function.__name__} needs the runtime of numba or Python: {needed}")
    return target_machine().emit_object(module)


def _numba_type(kind: Kind) -> Any:
    if isinstance(kind, Group):
        return numba.types.BaseTuple.from_types(list(map(_numba_type, kind.members)), kind.owner)
    if isinstance(kind, ArrayKind):
        item = numba.from_dtype(kind.dtype)
        return numba.types.Array(item, kind.dimensions, "C", readonly=not kind.is_written)
    return _NUMBERS[kind]


def _entry_module(overload: Any, parameters: Group, results: list[Any]) -> Any:
    context, signature = overload.target_context, overload.signature
    module = context.create_module(ENTRY)
    entry = ir.Function(module, ir.FunctionType(_WORD, [_WORD.as_pointer()] * 2), ENTRY)
    builder = ir.IRBuilder(entry.append_basic_block())
    words, room = (_places(builder, row) for row in entry.args)
    arguments = [_read(context, builder, kind, words) for kind in parameters.members]
    callee = context.declare_function(module, overload.fndesc)
    status, value = context.call_conv.call_function(
        builder, callee, signature.return_type, signature.args, arguments
    )
    for index, number in enumerate(results):
        place = builder.bitcast(next(room), context.get_data_type(number).as_pointer())
        member = builder.extract_value(value, index) if len(results) > 1 else value
        context.pack_value(builder, number, member, place)
    builder.ret(builder.zext(status.is_error, _WORD))
    return module


def _places(builder: Any, row: Any) -> Iterator[Any]:
    return (builder.gep(row, [_WORD(index)]) for index in count())


def _read(context: Any, builder: Any, kind: Kind, words: Iterator[Any]) -> Any:
    wanted = _numba_type(kind)
    if isinstance(kind, Group):
        members = [_read(context, builder, member, words) for member in kind.members]
        return context.make_tuple(builder, wanted, members)
    if not isinstance(kind, ArrayKind):
        place = builder.bitcast(next(words), context.get_data_type(wanted).as_pointer())
        return context.unpack_value(builder, wanted, place)
    array = context.make_array(wanted)(context, builder)
    data = builder.inttoptr(builder.load(next(words)), array.data.type)
    shape = [builder.load(next(words)) for _ in range(kind.dimensions)]
    strides = [_WORD(kind.dtype.itemsize)]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    populate_array(array, data, shape, strides, strides[-1], meminfo=None)
    return array._getvalue()


def _keep_only_what_runs(module: Any) -> None:
    for each in (*module.functions, *module.global_variables):
        if not each.is_declaration and each.name != ENTRY:
            each.linkage = "internal"
    passes = llvm.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    options = llvm.create_pipeline_tuning_options()
    passes.run(module, llvm.create_pass_builder(target_machine(), options))
