"""A fixed-against-random t-test on simulated power traces of the real ARM image."""
