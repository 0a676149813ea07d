"""Associative memory: Hebb's rule stores patterns as minima, and a noisy cue descends into one."""
