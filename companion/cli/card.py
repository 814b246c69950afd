"""This module does the work of `card`, for the address and the Wi-Fi that the configuration gives."""

from ipaddress import ip_address
from pathlib import Path

from companion.cli.saving import write_output
from companion.config import Config
from companion.drawing.palette import WHITE
from companion.games.base.errors import BadInput
from companion.games.base.message import printable
from companion.games.wizard.art import clouds
from companion.printing.options import PrintOptions
from companion.printing.table_card import Wifi, make_table_card
from companion.text import say
from companion.web.server import reachable_host, url


def write_card(options: PrintOptions, config: Config, out: Path) -> str:
    hotspot = config.hotspot
    if hotspot.enabled and hotspot.passphrase:
        address, wifi = hotspot.page, Wifi(hotspot.name, hotspot.passphrase)
    else:
        address, wifi = url(_address_for_phones(config), config.port), None
    write_output(out, make_table_card(options, clouds.castle(WHITE), f"{address}/", wifi))
    return say("table-card.written", path=printable(str(out)), address=f"{address}/")


def _address_for_phones(config: Config) -> str:
    host = reachable_host(config)
    try:
        usable = config.port and not ip_address(host).is_loopback
    except ValueError:  # a name, which not every phone can look up
        usable = False
    if not usable:
        raise BadInput("table-card.no-address", host=host, port=config.port)
    return host
