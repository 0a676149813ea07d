"""Runs saved in format 1. Every release must open them, so they are never written again."""

from pathlib import Path

from solvers.stored import SUFFIX

FOLDER = Path(__file__).with_name("format-1")
NAMES = sorted(path.name.removesuffix(SUFFIX) for path in FOLDER.glob(f"*{SUFFIX}"))


def saved(name):
    return (FOLDER / f"{name}{SUFFIX}").read_bytes()


def link(name):
    return (FOLDER / f"{name}.link").read_text(encoding="ascii")
