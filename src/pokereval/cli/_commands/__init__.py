"""The commands. Small ones share a module with their like."""
