import shutil

import pytest

from makeready import Engine
from tests.support.brands import VIEWPORT, extract, write_site


@pytest.fixture(scope="session")
async def learned(tmp_path_factory, warm_browser):
    """The fixture site's brand, extracted once: its workspace, the result and the stored brand."""
    folder = tmp_path_factory.mktemp("learned").resolve()
    write_site(folder / "site")
    engine = Engine(folder)
    engine.browser = warm_browser
    return folder, *await extract(engine, "site/index.html", viewports=[VIEWPORT, "390x700"])


@pytest.fixture
def branded(engine, workspace, learned):
    """An engine on a copy of that workspace, which shows too that a moved workspace opens."""
    shutil.copytree(learned[0], workspace, dirs_exist_ok=True)
    return engine
