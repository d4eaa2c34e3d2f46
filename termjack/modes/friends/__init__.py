"""A match among friends, called at the shared table.

`friends_match` is what happens there, `storage` is its file, `invitations` calls and answers, and
`session` is one player's game in it.
"""
