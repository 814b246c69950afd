"""The cloudtable companion. Its public Python surface is `companion.api`."""
