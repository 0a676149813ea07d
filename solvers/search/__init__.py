"""Solvers that improve a tour by moves."""
