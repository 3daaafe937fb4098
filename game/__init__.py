"""Contrasto: a tactical grid game of Initiative, pools of d10 and maneuvers."""
