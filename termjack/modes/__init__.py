"""The ways to play, and the menu and records. Each is a folder, and `catalog` lists them."""
