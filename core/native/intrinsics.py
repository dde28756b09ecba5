"""The LLVM code of the operations in `bits`. Portable: LLVM picks the instructions."""

from typing import Any

from llvmlite import ir
from numba import float64, int64
from numba.core import cgutils
from numba.extending import intrinsic

from lanescope.core.native.bits import BLOCK
from lanescope.core.native.machine_code import CHECKED

_BYTE, _WORD = ir.IntType(8), ir.IntType(64)
_VECTOR = ir.VectorType(_BYTE, BLOCK)


def _address(context: Any, builder: Any, signature: Any, args: Any, kind: Any, size: int) -> Any:
    buffer = context.make_array(signature.args[0])(context, builder, args[0])
    if CHECKED:
        for edge in (args[1], builder.add(args[1], _WORD(size - 1))):
            cgutils.do_boundscheck(context, builder, edge, buffer.nitems)
    return builder.bitcast(builder.gep(buffer.data, [args[1]]), kind.as_pointer())


@intrinsic
def byte_at(_: Any, buffer: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, signature, args, _BYTE, 1)
        return builder.zext(builder.load(address), _WORD)

    return int64(buffer, int64), emit


@intrinsic
def word_at(_: Any, buffer: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args, _WORD, 8), align=1)

    return int64(buffer, int64), emit


@intrinsic
def put_word(_: Any, buffer: Any, index: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, signature, args, _WORD, 8), align=1)
        return args[2]

    return int64(buffer, int64, int64), emit


@intrinsic
def bytes_between(_: Any, buffer: Any, index: Any, low: Any, high: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def repeated(value: Any) -> Any:
            lanes = ir.VectorType(ir.IntType(32), BLOCK)
            one = builder.insert_element(_VECTOR(None), builder.trunc(value, _BYTE), _WORD(0))
            return builder.shuffle_vector(one, one, lanes(None))

        block = builder.load(_address(context, builder, signature, args, _VECTOR, BLOCK), align=1)
        above_low = builder.sub(block, repeated(args[2]))
        inside = builder.icmp_unsigned("<=", above_low, repeated(builder.sub(args[3], args[2])))
        return builder.zext(builder.bitcast(inside, ir.IntType(BLOCK)), _WORD)

    return int64(buffer, int64, int64, int64), emit


@intrinsic
def trailing_zeros(_: Any, word: Any) -> Any:
    return int64(int64), lambda _, builder, __, args: builder.cttz(args[0], ir.IntType(1)(0))


@intrinsic
def leading_zeros(_: Any, word: Any) -> Any:
    return int64(int64), lambda _, builder, __, args: builder.ctlz(args[0], ir.IntType(1)(0))


@intrinsic
def wrapping_product(_: Any, left: Any, right: Any) -> Any:
    return int64(int64, int64), lambda _, builder, __, args: builder.mul(*args)


@intrinsic
def multiply_add(_: Any, left: Any, right: Any, added: Any) -> Any:
    return float64(float64, float64, float64), lambda _, builder, __, args: builder.fma(*args)
