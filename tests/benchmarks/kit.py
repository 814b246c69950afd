"""Times the command that makes the whole kit, from a cold start."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.hosting import run


def main():
    for flags in ((), ("--language", "ja"), ("--compact",)):
        with TemporaryDirectory() as folder:
            out, spans = Path(folder) / "kit.pdf", []
            for _ in range(3):
                began = time.perf_counter()
                run("kit", "--out", out, *flags, check=True)
                spans.append(time.perf_counter() - began)
            print(f"{' '.join(flags) or 'default'}: {median(spans):.1f} s, {out.stat().st_size // 1000} kB")
