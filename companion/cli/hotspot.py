"""Runs the `hotspot` command, which brings NetworkManager's files into line with the configuration."""

import subprocess
from pathlib import Path

from companion import files
from companion.config import HotspotConfig
from companion.games.base.errors import BadInput
from companion.games.base.message import printable, quoted
from companion.text import say

PROFILE = Path("etc/NetworkManager/system-connections/cloudtable.nmconnection")
NAME_SERVER = Path("etc/NetworkManager/dnsmasq-shared.d/cloudtable.conf")

_UUID = "6f1c3a52-7d0e-4b6b-9a41-c10d7ab1e001"
_NOTE = "# Written by `cloudtable hotspot` from its configuration. Changes made here are lost."


def apply(hotspot: HotspotConfig, root: Path | None) -> str:
    """Turns the hotspot on or off as configured. With nothing to change, it leaves the network alone."""
    wanted = {PROFILE: _profile(hotspot), NAME_SERVER: _name_server(hotspot)}
    changed = [
        _update_file((root or Path("/")) / path, text if hotspot.enabled else None)
        for path, text in wanted.items()
    ]
    if root is None:
        if any(changed):
            _nmcli("connection", "reload")
        if hotspot.enabled and (any(changed) or not _is_up()):
            _nmcli("radio", "wifi", "on")
            _nmcli("connection", "up", "uuid", _UUID)
    if hotspot.enabled:
        return say("hotspot.on", name=quoted(hotspot.name), address=hotspot.page)
    return say("hotspot.off")


def _profile(hotspot: HotspotConfig) -> str:
    # As a list of bytes, a name cannot be taken for anything else.
    name = "".join(f"{byte};" for byte in hotspot.name.encode())
    passphrase = (hotspot.passphrase or "").replace("\\", r"\\").replace(" ", r"\s")
    return f"""{_NOTE}
[connection]
id=cloudtable
uuid={_UUID}
type=wifi
interface-name={hotspot.interface}
autoconnect-priority=100
autoconnect-retries=0

[wifi]
mode=ap
band=bg
channel={hotspot.channel}
ssid={name}
ap-isolation=1

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
pmf=1
psk={passphrase}

[ipv4]
method=shared
address1={hotspot.address}/24
# The shared method would forward guests to every other network. What is for this machine is routed earlier.
routing-rule1=priority 10 from 0.0.0.0/0 iif {hotspot.interface} type prohibit

[ipv6]
method=disabled
"""


def _name_server(hotspot: HotspotConfig) -> str:
    """Returns dnsmasq's settings. Every name leads to the table, so that phones find the welcome page."""
    return f"{_NOTE}\naddress=/#/{hotspot.address}\nlocal=/#/\n"


def _update_file(path: Path, text: str | None) -> bool:
    """Makes the file hold `text`, or removes it for None. Returns whether that changed anything."""
    try:
        if text == (path.read_text(encoding="utf-8", errors="replace") if path.exists() else None):
            return False
        if text is None:
            path.unlink()
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            with files.replacing(path, private=True) as file:  # NetworkManager ignores what others can read
                file.write(text.encode())
    except OSError as error:
        raise BadInput("hotspot.unwritable", path=printable(str(path)), reason=str(error.strerror)) from None
    return True


def _is_up() -> bool:
    return _UUID in _nmcli("--get-values", "UUID", "connection", "show", "--active").split()


def _nmcli(*arguments: str) -> str:
    try:
        done = subprocess.run(["nmcli", *arguments], capture_output=True, text=True, errors="replace")
    except OSError:
        raise BadInput("hotspot.no-manager") from None
    if done.returncode:
        raise BadInput("hotspot.refused", said=printable(" ".join(done.stderr.split())))
    return done.stdout
