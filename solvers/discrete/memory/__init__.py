"""Associative memory: the weights store patterns as minima, and a noisy cue descends into one."""
