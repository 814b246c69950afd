"""Works out the 3.3 V budget: current, fuse, and the voltage that is left at the worst-placed reader."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from hardware import markdown
from hardware.circuit.pi import SERIES_OHMS
from hardware.plan import Plan

VOLTS = 3.3
TOLERANCE = 0.04
LOWEST_VOLTS = 2.5
SUPPLY_AMPS = 3
MOST_FIELDS = 4
SUPPLY_WIRE_MM = 300

_FUSES = (1.0, 1.25, 1.6, 2.0, 2.5)
_FUSE_LOADING = 0.75
_FIELDS_IN_A_ROW = 2  # fields that overlap are at least four squares apart

_COPPER_OHMS_A_METRE = {20: 0.033, 26: 0.134, 28: 0.213}  # by AWG
_CONTACT_OHMS = 0.02
_FUSE_VOLTS = 0.15  # at its rated current
_PERFBOARD_WIRE_MM = 150
_LED_VOLTS = 2.0


class Load(NamedTuple):
    """A Load is the current that each consumer draws, in mA."""

    chip: float
    lamp: float
    field: float
    logic: float


TYPICAL = Load(chip=13.5, lamp=2, field=60, logic=3)
WORST = Load(chip=19, lamp=3, field=100, logic=10)


def _amps(load: Load, readers: int, fields: int, boards: int) -> float:
    fields = min(fields, readers)
    return (readers * (load.chip + load.lamp) + fields * load.field + boards * load.logic) / 1000


def _there_and_back(gauge: int, millimetres: float, contacts: int) -> float:
    return 2 * (_COPPER_OHMS_A_METRE[gauge] * millimetres / 1000 + contacts * _CONTACT_OHMS)


class Stretch(NamedTuple):
    """A Stretch is one part of the supply's path, with its resistance and its current."""

    name: str
    ohms: float
    amps: float

    @property
    def drop(self) -> float:
        return self.ohms * self.amps


@dataclass(frozen=True)
class Budget:
    """A Budget is the currents and voltage drops of one plan."""

    plan: Plan

    def amps(self, load: Load, fields: int) -> float:
        return _amps(load, len(self.plan.readers), fields, boards=len(self.plan.rows) + 1)

    @property
    def peak(self) -> float:
        return self.amps(WORST, MOST_FIELDS)

    @property
    def fuse(self) -> float:
        return next(rating for rating in _FUSES if self.peak <= rating * _FUSE_LOADING)

    @property
    def path(self) -> list[Stretch]:
        """Returns the path to the worst-placed reader, as if the fullest row had the longest ribbon."""
        plan = self.plan
        row = _amps(WORST, max(map(len, plan.rows.values())), _FIELDS_IN_A_ROW, boards=1)
        one = _amps(WORST, readers=1, fields=1, boards=0)
        ribbon, lead = max(map(plan.ribbon_length, plan.rows)), max(map(plan.lead_length, plan.readers))
        return [
            Stretch("Fuse", _FUSE_VOLTS / self.fuse, self.peak),
            Stretch(
                f"Supply wires, {SUPPLY_WIRE_MM} mm of 20 AWG",
                _there_and_back(20, SUPPLY_WIRE_MM, 1),
                self.peak,
            ),
            Stretch(f"Ribbon, {ribbon} mm of 28 AWG, doubled", _there_and_back(28, ribbon, 2) / 2, row),
            Stretch(
                f"Row board, {_PERFBOARD_WIRE_MM} mm of 26 AWG",
                _there_and_back(26, _PERFBOARD_WIRE_MM, 0),
                row,
            ),
            Stretch(f"Lead, {lead} mm of 28 AWG", _there_and_back(28, lead, 2), one),
        ]

    @property
    def drop(self) -> float:
        return math.fsum(stretch.drop for stretch in self.path)

    @property
    def lowest_volts(self) -> float:
        return VOLTS * (1 - TOLERANCE) - self.drop


def power_page(plan: Plan) -> str:
    budget = Budget(plan)
    return markdown.page(
        "Power budget",
        f"For {len(plan.readers)} readers on {len(plan.rows)} row boards. Nothing here has been measured.",
        *_current(budget),
        *_voltage(budget),
        *_from_the_pi(),
    )


def _current(budget: Budget) -> list[str]:
    loads = [
        ("Each reader chip, field off", TYPICAL.chip, WORST.chip, "MFRC522 data sheet, digital and analogue"),
        ("Each module's power lamp", TYPICAL.lamp, WORST.lamp, "Estimated"),
        ("Each field that is on", TYPICAL.field, WORST.field, "MFRC522 data sheet, transmitter"),
        ("Each board's logic and pull-ups", TYPICAL.logic, WORST.logic, "Estimated"),
    ]
    totals = [
        (fields, f"{budget.amps(TYPICAL, fields):.2f}", f"{budget.amps(WORST, fields):.2f}")
        for fields in (0, 1, MOST_FIELDS)
    ]
    return [
        "## Current at 3.3 V",
        markdown.table(("Load", "Typical, mA", "Most, mA", "Source"), loads),
        markdown.table(("Fields on", "Typical, A (calculated)", "Most, A (calculated)"), totals),
        f"Fit a **{budget.fuse:g} A slow fuse**: the smallest that the peak loads to "
        f"{_FUSE_LOADING:.0%} or less. "
        f"The peak is {budget.peak / SUPPLY_AMPS:.0%} of a **{SUPPLY_AMPS} A supply**. Both are calculated.",
    ]


def _voltage(budget: Budget) -> list[str]:
    rows = [
        (stretch.name, f"{stretch.ohms * 1000:.0f}", f"{stretch.amps:.2f}", f"{stretch.drop * 1000:.0f}")
        for stretch in budget.path
    ]
    return [
        "## Voltage at the worst-placed reader",
        "Calculated at the peak, there and back, from copper's resistance and two estimates: "
        f"{_CONTACT_OHMS * 1000:g} mΩ a contact, and {_FUSE_VOLTS:g} V across the fuse at its rating.",
        markdown.table(
            ("Stretch", "mΩ", "A", "Drop, mV"),
            [*rows, ("**In all**", "", "", f"**{budget.drop * 1000:.0f}**")],
        ),
        f"With the supply {TOLERANCE:.0%} low (estimated), the reader has **{budget.lowest_volts:.2f} V**. "
        f"Its data sheet asks for {LOWEST_VOLTS} to 3.6 V, and warns that the range shortens below 3 V. "
        "So test the range on the finished board.",
    ]


def _from_the_pi() -> list[str]:
    loads = [
        ("Pad, field on", "3.3 V pin", f"{_amps(WORST, 1, 1, 0) * 1000:.0f}", "Calculated, as above"),
        (
            "Each light",
            "Its GPIO pin",
            f"{(VOLTS - _LED_VOLTS) / SERIES_OHMS * 1000:.0f}",
            f"Calculated, for a {_LED_VOLTS:g} V LED",
        ),
        ("Buzzer, at each edge", "Its GPIO pin", f"{VOLTS / SERIES_OHMS * 1000:.0f}", "Calculated"),
        ("Nano and the 74HCT125", "USB", 40, "Estimated"),
        ("Webcam", "USB", 500, "Estimated: all that a USB 2 device may take"),
    ]
    return ["## From the Pi", markdown.table(("Load", "From", "Most, mA", "Source"), loads)]
