"""The name under which `start` imports `shared.calls`."""

from termjack.modes.shared.calls import Calls

__all__ = ["Calls"]
