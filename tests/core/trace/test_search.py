import pytest

from lanescope.core.trace.search import Query, Search
from tests.traces import complete, event, index_here, write_trace

NAMES = ["aten::MatMul", "matmul", "前向计算", "ÉTAPE", "mat", "a.*b"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("matmul", ["aten::MatMul", "matmul"]),
        ("MAT", ["aten::MatMul", "matmul", "mat", "mat tick"]),
        ("计算", ["前向计算"]),
        ("étape", ["ÉTAPE"]),
        (".*", ["a.*b"]),
        ("kernel", []),  # a category, not a name
        ("mulmat", []),  # across two names
    ],
)
def test_names_match_as_substrings_in_any_case(tmp_path, text, found):
    events = [complete(name, n, 1, tid=-n % 3, cat="kernel") for n, name in enumerate(NAMES)]
    trace = index_here(write_trace(tmp_path, [*events, event("i", "mat tick", 9)]))
    (ids,) = Search(Query(text)).run([trace])
    assert sorted(trace.slice(index).name for index in ids) == sorted(found)
