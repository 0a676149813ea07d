"""How the server was asked to run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ServerSettings:
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None  # the address of a reverse proxy in front, ending in a slash
    scheduler: str | None = None  # a Dask cluster for experiments
