"""How the server was asked to run."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class ServerSettings:
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None  # the address of a reverse proxy in front, ending in a slash
    scheduler: str | None = None  # a Dask cluster for experiments
    lessons: Path | None = None  # a folder of the teacher's own
    algorithms: Path | None = None  # a folder of users' own
    in_container: bool = False  # whose own addresses no other computer can reach
