"""Compiles the program's bytecode, for benchmarks that start it."""

from compileall import compile_dir

from tests.support import PROJECT


def compile_as_installed():
    """Compiles as pip does. Under PYTHONDONTWRITEBYTECODE, a checkout would be compiled at every start."""
    for package in ("companion", "vision"):
        assert compile_dir(PROJECT / package, quiet=1)
