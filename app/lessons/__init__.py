"""Guided lessons beside the live pages. docs/lessons.md describes a lesson's file."""
