"""What all requests and results share."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class Model(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Request(Model):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    session: str = Field(default="default", description="Folder of state. Default: default.")


class CaptureArguments(Model):
    """How to bring a page into the state to be measured."""

    color_scheme: Literal["light", "dark"] = Field(default="light", description="Default: light.")
    storage_state: str | None = Field(default=None, description="Playwright storage-state file, for logins.")
    ignore: list[str] = Field(default=[], max_length=50, description="Selectors left out of the measurement.")
    wait_for: str | None = Field(default=None, description="Selector to wait for.")
    steps: list[str] = Field(default=[], max_length=10, description='Up to 10 of "click SELECTOR", "hover SELECTOR".')


class Result(Model):
    """A field that may be None has None as its default: replies leave such fields out."""

    next: str = Field(description="The call to make next.")


def quoted(text: str, limit: int = 60) -> str:
    """Words from a page or a comp as bounded, one-line data inside one of our sentences."""
    line = " ".join("".join(each if each.isprintable() else " " for each in text).split()).replace('"', "'")
    return f'"{line}"' if len(line) <= limit else f'"{line[: limit - 1]}…"'
