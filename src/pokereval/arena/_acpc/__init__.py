"""The ACPC protocol, both ways: we deal to an outside program, or play at an outside dealer."""
