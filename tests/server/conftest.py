import pytest

from tests.support.flag import write_flag


@pytest.fixture
def run(workspace, command):
    """The command, in a workspace that has the flag."""
    write_flag(workspace)
    return command
