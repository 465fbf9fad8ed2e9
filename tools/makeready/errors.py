"""Failures that a caller can mend."""

import re

_URL_PASSWORD = re.compile(r"(?<=://)[^/\s]*@")


def redact(text: str) -> str:
    """`text` without the user name and password of any URL in it."""
    return _URL_PASSWORD.sub("", text)


class MakereadyError(Exception):
    """The call could not be carried out. The message names the cause and the mend."""

    def __init__(self, message: str) -> None:
        super().__init__(redact(message))


class BrokenPageError(MakereadyError):
    """The target answered, but with an error page, a login form or a dev server's overlay."""
