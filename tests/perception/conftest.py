import pytest

from makeready.calls.perception_step import perception_step
from makeready.models.perception_step import PerceptionStepRequest


@pytest.fixture
def step(engine, workspace):
    """`await step(html, **arguments)`. Without html, the page stays as it is."""

    async def take(html=None, target="index.html", **arguments):
        if html is not None:
            (workspace / "index.html").write_text(html)
        request = PerceptionStepRequest(**{"target": target, "viewport": "800x400"} | arguments)
        return await perception_step(engine, request)

    return take
