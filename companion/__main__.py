"""This module lets `python -m companion` run the `cloudtable` command."""

from companion.cli.main import main

main(prog_name="cloudtable")
