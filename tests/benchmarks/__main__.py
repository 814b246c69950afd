"""Prints the figures in docs/benchmarks.md. Name some benchmarks to run only those."""

import sys
from importlib import import_module

for name in sys.argv[1:] or ("referee", "photos", "latency", "idle", "storm", "kit"):
    print(f"\n{name}")
    import_module(f"tests.benchmarks.{name}").main()
