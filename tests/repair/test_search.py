"""What the search remembers of the edits that it has kept."""

import pytest

from makeready.deadline import Deadline
from makeready.repair.cascade import Declaration, Place
from makeready.repair.search import Search
from makeready.repair.steps import Step

pytestmark = pytest.mark.anyio
PADDING = Declaration(Place(".card"), "padding-top", ((1, ""),), "8px")


@pytest.mark.parametrize(
    ("kept", "refused"), [(["16px", "24px"], []), (["16px", "24px", "16px"], ["24px"]), (["16px", "16px"], [])]
)
async def test_a_value_that_it_went_back_on_is_not_tried_again(kept, refused):
    search = Search([], None, None, Deadline())
    for value in kept:
        search.keep(Step({PADDING: value}, None, "layout", None, gain=1, price=0))

    assert search.patch == {PADDING: kept[-1]}
    assert [each for each in ("16px", "24px") if search.has_refused({PADDING: each})] == refused
