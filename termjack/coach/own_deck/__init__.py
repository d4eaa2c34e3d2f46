"""Exact odds where the player has a deck of their own, and is paid through a pipeline.

With one shoe, each of the player's cards changes the dealer's chances, and `solver` spends its time
on that. Here it does not, but a payout depends on the whole hand. So `hands` lists every hand once,
and `values` goes through that list for each start of the dealer's. Both ask the engine's rules for
every total, outcome and payout.
"""
