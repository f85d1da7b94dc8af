"""What users see: text, tables, progress bars and pictures."""
