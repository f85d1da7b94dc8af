"""PioSOLVER's tree files."""
