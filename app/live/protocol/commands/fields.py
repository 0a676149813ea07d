"""Kinds of value that several commands hold, with their limits."""

from typing import Annotated

from pydantic import Field

from solvers import limits

Index = Annotated[int, Field(ge=0, le=limits.CITIES)]
Word = Annotated[str, Field(max_length=limits.NAME_CHARACTERS)]
Tour = Annotated[tuple[Index, ...], Field(max_length=limits.CITIES)]
