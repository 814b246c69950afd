"""The dispute desk: why a road does or does not reach the castle, from public facts and with no I/O."""
