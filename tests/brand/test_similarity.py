"""On any inventories, the checks' arithmetic stays within its bounds, is 1 for equals, and takes no side."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from makeready.brand.similarity import cosine, count_similarity, jaccard, pearson, usage_overlap
from tests.support.properties import QUICK

INVENTORIES = st.dictionaries(st.sampled_from("abcd"), st.integers(1, 5000), min_size=1)
MAPS = st.lists(st.integers(0, 100).map(lambda share: share / 100), min_size=4, max_size=4)


@pytest.mark.parametrize(
    ("measure", "values", "least"),
    [
        (jaccard, st.sets(st.integers(0, 4)), 0),
        (count_similarity, st.integers(0, 10**6), 0),
        (usage_overlap, INVENTORIES, 0),
        (cosine, MAPS, 0),
        (pearson, MAPS, -1),
    ],
)
@QUICK
@given(data=st.data())
def test_bounds_identity_and_symmetry(measure, values, least, data):
    one, other = data.draw(values), data.draw(values)
    assert least - 1e-9 <= measure(one, other) <= 1 + 1e-9
    assert measure(one, other) == pytest.approx(measure(other, one))
    assert measure(one, one) == pytest.approx(1)
