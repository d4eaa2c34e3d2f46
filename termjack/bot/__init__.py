"""The engine as JSON lines. termjack-files(5) gives the protocol."""
