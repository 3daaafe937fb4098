"""The rules core: dice, defence, attacks, clashes and grapples, as pure functions."""
