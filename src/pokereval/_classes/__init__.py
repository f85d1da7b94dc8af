"""Hand classes: what two hole cards have made on a board, and what they draw to."""
