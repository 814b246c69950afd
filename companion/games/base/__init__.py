"""This package holds what every game shares: headers, actions, records, consent and messages."""
