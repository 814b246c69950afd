"""This package is the cloudtable companion. Its public Python surface is `companion.api`."""
