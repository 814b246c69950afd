"""The hub and the row board on perfboard. Parts are placed here; wires come from the netlist."""
