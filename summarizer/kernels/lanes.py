"""Sixteen floats at a time, for use inside kernels.

A row of topics is too short for LLVM's loop vectorizer, which spends longer on alias checks and
remainders than on the row. Rows are padded to whole vectors and stepped through explicitly.
Vectors take +, -, * and /, with one another or with numbers.
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, overload, register_model

intrinsic: Any = extending.intrinsic  # its own annotations mistake the arguments

LANES = 16
AHEAD = np.uint64(20)  # nonzeros: time enough for a row to arrive from the outer cache
_FLOAT, _INTEGER = ir.FloatType(), ir.IntType(32)
_FLOATS, _INTEGERS = ir.VectorType(_FLOAT, LANES), ir.VectorType(_INTEGER, LANES)


def padded_zeros(
    rows: int, columns: int, dtype: type = np.float32, zeros: Callable[..., Any] = np.zeros
) -> np.ndarray:
    """Four-byte zeros whose rows are whole vectors, each on its own cache line."""
    width = -(-columns // LANES) * LANES
    raw: np.ndarray = zeros(rows * width + LANES, dtype)
    skip = -raw.ctypes.data % 64 // 4  # cells, to the start of a cache line
    return raw[skip : skip + rows * width].reshape(rows, width)


def padded(matrix: np.ndarray) -> np.ndarray:
    result = padded_zeros(*matrix.shape)
    result[:, : matrix.shape[1]] = matrix
    return result


class _Vector(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Vector")


_VECTOR = _Vector()


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _FLOATS)


def _instruction(outcome: Any, emit: Callable[..., Any]) -> Any:
    """An intrinsic that `emit` writes in LLVM. A number given to it is broadcast to a vector."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *map(partial(_as_vector, context, builder), signature.args, values))

    if emit.__code__.co_argcount == 2:
        return intrinsic(lambda typing, vector: (outcome(vector), generate))
    return intrinsic(lambda typing, left, right: (outcome(left, right), generate))


def _as_vector(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if kind == _VECTOR:
        return value
    single = context.cast(builder, value, kind, types.float32)
    first = builder.insert_element(_FLOATS(None), single, _INTEGER(0))
    return builder.shuffle_vector(first, first, _INTEGERS(None))


def _llvm(builder: Any, name: str, outcome: Any, *values: Any) -> Any:
    kind = ir.FunctionType(outcome, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{LANES}f32")
    return builder.call(function, values, fastmath=("reassoc", "nnan"))


spread = _instruction(_VECTOR, lambda builder, number: number)
sqrt = _instruction(_VECTOR, lambda builder, v: _llvm(builder, "sqrt", _FLOATS, v))
maximum = _instruction(_VECTOR, lambda builder, v, w: _llvm(builder, "maxnum", _FLOATS, v, w))
total = _instruction(
    types.float32, lambda builder, v: _llvm(builder, "vector.reduce.fadd", _FLOAT, _FLOAT(-0.0), v)
)
greatest = _instruction(
    types.float32, lambda builder, v: _llvm(builder, "vector.reduce.fmax", _FLOAT, v)
)


def _log2(builder: Any, vector: Any) -> Any:
    """To within 0.0002. A float's bits, read as an integer, are nearly its logarithm."""

    def constant(number: float) -> Any:
        return _FLOATS([number] * LANES)

    def fused(*values: Any) -> Any:
        return _llvm(builder, "fmuladd", _FLOATS, *values)

    bits = builder.sitofp(builder.bitcast(vector, _INTEGERS), _FLOATS)
    rough = fused(bits, constant(2**-23), constant(-127))
    part = builder.fsub(rough, _llvm(builder, "floor", _FLOATS, rough))
    error = fused(fused(part, constant(0.08031), constant(-0.23669)), part, constant(0.43807))
    return fused(fused(builder.fneg(part), part, part), error, rough)


log2 = _instruction(_VECTOR, _log2)


def _overload_operator(sign: Any, name: str) -> None:
    apply = _instruction(
        _VECTOR, lambda builder, v, w: getattr(builder, name)(v, w, flags=("contract",))
    )
    overload(sign)(lambda v, w: (lambda v, w: apply(v, w)) if _VECTOR in (v, w) else None)


_overload_operator(operator.add, "fadd")
_overload_operator(operator.sub, "fsub")
_overload_operator(operator.mul, "fmul")
_overload_operator(operator.truediv, "fdiv")


def _address(context: Any, builder: Any, signature: Any, values: Any, kind: Any) -> Any:
    """Of matrix[row, column], with no check of bounds. It must be C-ordered, of four-byte cells."""
    matrix = context.make_array(signature.args[0])(context, builder, values[0])
    row, column = (context.cast(builder, values[n], signature.args[n], types.intp) for n in (1, 2))
    offset = builder.add(builder.mul(row, builder.extract_value(matrix.shape, 1)), column)
    return builder.bitcast(builder.gep(matrix.data, [offset]), kind.as_pointer())


@intrinsic
def load(typing: Any, matrix: Any, row: Any, column: Any) -> Any:
    """matrix[row, column : column + LANES]"""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values, _FLOATS), align=4)

    return _VECTOR(matrix, row, column), emit


@intrinsic
def store(typing: Any, matrix: Any, row: Any, column: Any, vector: Any) -> Any:
    """matrix[row, column : column + LANES] = vector"""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[3], _address(context, builder, signature, values, _FLOATS), align=4)

    return types.void(matrix, row, column, vector), emit


@intrinsic
def add_to(typing: Any, matrix: Any, row: Any, column: Any, vector: Any) -> Any:
    """matrix[row, column : column + LANES] += vector, rounded if the matrix holds integers."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        kind, add, addend = _FLOATS, builder.fadd, values[3]
        if matrix.dtype == types.int32:
            rounded = builder.fadd(addend, ir.Constant(_FLOATS, [0.5] * LANES))
            kind, add, addend = _INTEGERS, builder.add, builder.fptosi(rounded, _INTEGERS)
        address = _address(context, builder, signature, values, kind)
        builder.store(add(builder.load(address, align=4), addend), address, align=4)

    return types.void(matrix, row, column, vector), emit


@intrinsic
def prefetch(typing: Any, matrix: Any, row: Any, column: Any) -> Any:
    """Start bringing a vector into the cache."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address, flag = _address(context, builder, signature, values, ir.IntType(8)), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, flag, flag, flag])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(fetch, [address, flag(0), flag(3), flag(1)])

    return types.void(matrix, row, column), emit
