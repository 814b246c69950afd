"""Runs 1,000 seeded card events over the real firmware, with every fault switched on."""

from companion.games.wizard.rules.edition import default_edition
from tests.support.storm import storm


def main():
    failures = 0
    for fields in (1, 4):
        found = storm(default_edition().map, events=1000, seed=1000 + fields, fields=fields)
        print(f"simulated, fields {fields}: {dict(sorted(found.items()))}")
        failures += found["checks failed"] + found["wrong tags"]
    if failures:
        raise SystemExit("The host's picture was wrong.")
