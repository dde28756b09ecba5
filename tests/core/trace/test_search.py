import pytest

from lanescope.core.trace.search import find_by_name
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
    matches = find_by_name(trace, text)
    assert [trace.slice(matches.nth(n)).name for n in range(len(matches))] == found
