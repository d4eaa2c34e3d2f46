"""Odds where the player has a deck of their own, and is paid through a pipeline.

With one shoe, each of the player's cards changes the dealer's chances, and `coach.solver` spends
its time on that. Here it does not, but a payout depends on the whole hand and on the stash. So
`search` tries every way that a hand can go, and `moves` gives its exact figures. `outlook` and
`strength` estimate later hands, the one for a move and the other for a purchase. All of them ask
the engine for every total, outcome and payout, and `valued` refuses whatever they do not allow for.
"""
