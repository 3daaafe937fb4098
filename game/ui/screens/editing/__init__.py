"""What a game master does to a battle, in the lab or in the middle of a fight.

All of it works on an `Editor`, in `editor`.
"""
