"""This module opens the host's page in the desktop's browser, without showing the key to other users."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

_SECONDS_TO_OPEN = 60


def is_on_a_desktop() -> bool:
    """Tells whether a person started this process where a browser's window would be in front of them."""
    variables = os.environ
    if "NOTIFY_SOCKET" in variables or variables.get("SYSTEMD_EXEC_PID") == str(os.getpid()):
        return False
    if sys.platform in ("darwin", "win32"):
        return "SSH_CONNECTION" not in variables
    return bool(variables.get("DISPLAY") or variables.get("WAYLAND_DISPLAY"))


def open_page(link: str, stopping: threading.Event) -> None:
    """Opens a link by way of a private file that leads to it, since anyone can read a command line.

    The file lasts for a minute, or until `stopping` is set. If this fails, the link has been printed anyway.
    """
    # A browser that is a snap, as Ubuntu's is, can read neither /tmp nor a hidden folder.
    with suppress(OSError), TemporaryDirectory(prefix="cloudtable-", dir=Path.home()) as folder:
        page = Path(folder, "open.html")
        page.write_text(f'<meta http-equiv="refresh" content="0; url={escape(link)}">', encoding="utf-8")
        subprocess.Popen(
            [sys.executable, "-I", "-m", "webbrowser", "-t", page.as_uri()],
            env={name: value for name, value in os.environ.items() if name != "TERM"},  # so no text browser
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # or Ctrl+C would close the browser too
        )
        stopping.wait(_SECONDS_TO_OPEN)
