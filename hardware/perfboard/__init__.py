"""This package lays the hub and the row board out on perfboard. Their wires come from the netlist."""
