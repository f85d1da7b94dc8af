"""`pokereval casino`, with its actions: play, advise and analyze."""
