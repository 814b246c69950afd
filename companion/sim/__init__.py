"""This package simulates a table. The companion learns of it only through serial bytes and pixels."""
