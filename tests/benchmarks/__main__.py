"""Prints the figures in docs/benchmarks.md. Name some benchmarks to run only those."""

import os
import sys
from importlib import import_module

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OPENCV_FOR_THREADS_NUM"] = (
    "1"  # every figure is for one core
)

for name in sys.argv[1:] or ("referee", "photos", "rendered", "camera", "latency", "idle", "storm", "kit"):
    print(f"\n{name}")
    import_module(f"tests.benchmarks.{name}").main()
