"""How this package calls numba: four decorators, and two primitives that it lacks."""

import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.extending import intrinsic

# Besides the files that use this one, kernels depend on these for their options and their types.
LAYOUTS = ("jit.py", "operators.py", "programs.py", "rows.py", "workspace.py")
# Full fastmath would assume that NaN never occurs, and NaN is how a bad candidate loses.
# Without reference counting (`_nrt`), array views are free and threads share no counter; the price
# is that kernels cannot allocate.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "fastmath": {"contract"}, "_nrt": False}
_INTERNAL: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that only other kernels call."""
    return numba.njit(**_INTERNAL)(function)


def reduction[Function: Callable[..., Any]](function: Function) -> Function:
    """A `kernel` whose sums may be reordered, which is what lets them vectorise."""
    return numba.njit(**{**_INTERNAL, "fastmath": {"contract", "reassoc"}})(function)


def inline[Function: Callable[..., Any]](function: Function) -> Function:
    """A `kernel` on scalars, inlined so that the loop around it vectorises."""
    return numba.njit(**_INTERNAL, forceinline=True)(function)


def entry[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk.

    numba only checks the function's own file for changes, so the cache is named after a digest of
    the sources here and beside it that kernels can be made of.
    """
    folders = {Path(file).parent for file in (__file__, function.__code__.co_filename)}
    paths = sorted(path for folder in folders for path in folder.glob("*.py"))
    texts = {path.name: path.read_bytes() for path in paths}
    sources = b"".join(text for name, text in texts.items() if b".jit " in text or name in LAYOUTS)
    function.__qualname__ += "_" + hashlib.sha256(sources).hexdigest()[:12]
    compiled = numba.njit(**_OPTIONS, nogil=True, no_cfunc_wrapper=True)(function)
    with suppress(RuntimeError):  # No folder is writable, so each process compiles it.
        compiled.enable_caching()
    return compiled


@intrinsic
def claim(typing: Any, counter: Any) -> Any:
    """Atomically add one to `counter[0]`, and return what it was."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        address = context.make_array(counter)(context, builder, values[0]).data
        return builder.atomic_rmw("add", address, context.get_constant(numba.intp, 1), "monotonic")

    return numba.intp(counter), emit


def switch(cases: Mapping[int, Callable[..., None]]) -> Callable[[int, tuple[Any, ...]], None]:
    """Build a kernel `call(code, arguments)` that runs `cases[code](*arguments)`.

    numba cannot index a table of functions and stay cacheable, so this emits the jump table.
    """

    @intrinsic
    def call(typing: Any, code: Any, arguments: Any) -> Any:
        def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
            unpacked = numba.core.cgutils.unpack_tuple(builder, values[1])
            done = builder.append_basic_block("done")
            table = builder.switch(values[0], done)
            for number, case in cases.items():
                block = builder.append_basic_block("case")
                table.add_case(number, block)
                builder.position_at_end(block)
                function = typing.resolve_value_type(case)
                signature = function.get_call_type(typing, tuple(arguments), {})
                context.get_function(function, signature)(builder, unpacked)
                builder.branch(done)
            builder.position_at_end(done)

        return numba.void(numba.int64, arguments), emit

    return call
