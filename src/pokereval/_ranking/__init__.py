"""Rankings, and all that turns cards into strengths and names."""
