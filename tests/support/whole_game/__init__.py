"""This package plays whole games on a simulated table, with clumsy hands and faulty sensors."""
