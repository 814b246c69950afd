"""Measures the memory of the server and its workers while the desk reads the largest pictures."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from tests.support.crowd import connect
from tests.support.hosting import running
from tests.support.photos import photo_of
from tests.support.picture_files import as_image, saved


def files():
    photo = photo_of(b1=("corner", 180))
    quick = {"enc_params": {"preset": "ultrafast"}}
    yield "JPEG, 48 million pixels", saved(as_image(photo, (8000, 6000)), "JPEG")
    noise = np.random.default_rng(0).integers(0, 256, (6900, 9200, 3), np.uint8)
    yield "JPEG of noise, 63", saved(as_image(noise), "JPEG", quality=40)
    grainy = Image.blend(as_image(photo, (8160, 6120)), as_image(noise[:6120, :8160]), 0.12)
    yield "progressive JPEG, 50", saved(grainy, "JPEG", progressive=True)
    yield "HEIC, 50", saved(grainy, "HEIF", tile_size=512, quality=45, **quick)
    yield "HEIC of high quality, 50", saved(grainy, "HEIF", tile_size=512, quality=58, **quick)
    smaller = grainy.crop((0, 0, 6800, 5100))
    yield "HEIC of high quality, 35", saved(smaller, "HEIF", tile_size=512, quality=70, **quick)
    yield "HEIC in one tile, 35", saved(as_image(photo, (6800, 5100)), "HEIF", tile_size=0, **quick)
    yield "PNG with transparency, 33", saved(as_image(photo, (6600, 5000)).convert("RGBA"), "PNG")
    yield "square PNG that is not scaled down, 10", saved(as_image(noise[:3100, :3100]), "PNG")
    yield "WebP, 13", saved(as_image(photo, (4160, 3120)), "WEBP", lossless=True, method=0)
    yield "WebP, 64", saved(Image.new("RGB", (8000, 8000)), "WEBP", lossless=True, method=0)


def resident(pid):
    """Returns the resident megabytes of a process and all its children, at this moment."""
    with suppress(OSError, TypeError):  # it has just ended
        own = int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6
        children = (
            it for path in Path(f"/proc/{pid}/task").glob("*/children") for it in path.read_text().split()
        )
        return own + sum(map(resident, children))
    return 0


@contextmanager
def stalled_uploads(port):
    """Holds open four other uploads, which have sent nearly all that they may and then stopped."""
    head = b"POST /api/desk/position HTTP/1.1\r\nContent-Type: image/jpeg\r\nContent-Length: 30000000\r\n\r\n"
    with ExitStack() as stack:
        for _ in range(4):
            stack.enter_context(connect(port, head + bytes(29_000_000)))
        yield


def main():
    for title, data in files():
        with (
            TemporaryDirectory() as folder,
            running("serve", Path(folder)) as server,
            ThreadPoolExecutor() as pool,
            stalled_uploads(server.port),
        ):
            began, most, headers = time.monotonic(), 0, {"Content-Type": "image/jpeg"}
            answer = pool.submit(server.request, "POST", "/api/desk/position?preview", data, headers)
            while not answer.done():
                most = max(most, resident(server.process.pid))
                time.sleep(0.002)
            status, seconds = answer.result().status_code, time.monotonic() - began
        print(
            f"{title} ({len(data) / 1e6:.1f} MB): {status} in {seconds:.1f} s, at most {most:.0f} MB",
            flush=True,
        )
