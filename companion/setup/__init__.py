"""Teaching the table: which tag is on which card, and which reader lies under which square."""
