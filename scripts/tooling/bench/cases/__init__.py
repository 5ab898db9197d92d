"""Every module here is found by the benchmark, and has a list named CASES."""
