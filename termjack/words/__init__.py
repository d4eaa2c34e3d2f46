"""What the game says, and its keys: shared by the screen, line mode and the commands."""
