"""Games in play: the journal, the seats, and telling those who watch."""
