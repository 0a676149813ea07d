"""Hopfield and Tank's network: descend once, and stay in the first valley."""
