"""This module prints the auction game's rules."""

from functools import partial

from companion.games.base.message import Message
from companion.games.rlyeh.art import emblems
from companion.games.rlyeh.rules.cards import TIERS, TRUMPS
from companion.printing.layout import Layout
from companion.printing.leaflets import Block, Leaflet, paint_leaflet, section


def add_rules(layout: Layout) -> None:
    left = [section("rlyeh", name) for name in ("aim", "set-up", "auction", "score", "end")]
    right = [
        section("rlyeh", "treasures"),
        *map(_tier, TIERS),
        section("rlyeh", "trumps"),
        *map(_trump, TRUMPS),
        section("rlyeh", "about"),
    ]
    title, subtitle = Message("game.rlyeh"), Message("kit.rlyeh.subtitle")
    leaflet = Leaflet(title, subtitle, emblems.TIERS["deep"], (left, right))
    layout.add_page("rlyeh-rules", partial(paint_leaflet, leaflet, layout.area))


def _tier(tier: str) -> Block:
    text = Message("kit.rlyeh.tier", tier=Message(f"tier.{tier}"), values=TIERS[tier])
    return Block(text, picture=emblems.TIERS[tier])


def _trump(trump: str) -> Block:
    text = Message("kit.rlyeh.trump", trump=Message(f"trump.{trump}"), text=Message(f"trump-text.{trump}"))
    return Block(text, picture=emblems.TRUMPS[trump])
