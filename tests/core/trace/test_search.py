import gzip
import json
import os

import pytest

from lanescope.core.children import Child
from lanescope.core.trace.details import args_texts
from lanescope.core.trace.search import Query, Search, SearchError
from lanescope.core.trace.search_worker import find
from tests import databases as db
from tests.databases import write_tables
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


def names_found(trace, query):
    return sorted(trace.slice(index).name for index in find(trace, query))


@pytest.mark.parametrize(
    ("query", "found"),
    [
        (Query("Mat", match_case=True), ["aten::MatMul"]),
        (Query("MAT", whole_name=True), ["mat"]),
        (Query("MAT", whole_name=True, match_case=True), []),
        (Query("^MAT|算$", is_regex=True), ["mat", "matmul", "前向计算"]),
        (Query("mat|matmul", is_regex=True, whole_name=True), ["mat", "matmul"]),
        (Query("M.t", is_regex=True, match_case=True), ["aten::MatMul"]),
    ],
)
def test_case_whole_name_and_patterns(tmp_path, query, found):
    trace = index_here(write_trace(tmp_path, [complete(name, 1, 1) for name in NAMES]))
    assert names_found(trace, query) == found


ARGS = [
    complete("dims", 1, 1, args={"Input Dims": [[2, 3], []], "more": {"args": "inner"}}),
    complete("text", 2, 1, args={"note": '算子 "quoted" a\\b\nnext', "n": -1.5}),
    event("B", "pair", 3, args={"from": "begin"}),
    complete("huge", 4, 1, args={"blob": "x" * (5 << 20) + "needle"}),
    complete("inner", 5, 1, cat="needle"),
    event("E", "pair", 9, args={"to": "finish"}),
]


@pytest.mark.parametrize("container", ["plain", "gzip", "split"])
def test_args_are_searched_as_slice_detail_shows_them(tmp_path, container):
    parts = [ARGS[:3], ARGS[3:]] if container == "split" else [ARGS]
    pack = gzip.compress if container == "gzip" else bytes
    contents = [json.dumps(part, indent=1, ensure_ascii=pack is bytes).encode() for part in parts]
    trace = index_here(*(write_trace(tmp_path, pack(content)) for content in contents))
    for text, found in {
        "input dims: [[2, 3], []]": ["dims"],
        "inner": ["dims", "inner"],
        '算子 "quoted" a\\b': ["text"],
        "n: -1.5": ["text"],
        "from: begin": ["pair"],
        "FINISH": ["pair"],
        "needle": ["huge"],
        "u7b97": [],
    }.items():
        assert names_found(trace, Query(text, in_args=True)) == found, text
    assert names_found(trace, Query("FINISH", in_args=True, match_case=True)) == []
    assert names_found(trace, Query(r"^n: -\d", in_args=True, is_regex=True)) == ["text"]


def test_args_of_repaired_events(tmp_path):
    head = b'{"ph": "X", "ts": 1, "dur": 1, '
    events = [
        b'"name": "path", "args": {"file": "C:\\models\\new", "note": "\\u7b97"}}',
        b'"name": "word", "args": {"loss": NaN, "last": 1,}}',
        b'"name": "f("x")", "pid": 1, "args": {"call": "done"}}',
    ]
    trace = index_here(write_trace(tmp_path, b"[" + b",\n".join(head + e for e in events) + b"]"))
    for text, name in [("算", "path"), ("s\\new", "path"), ("nan", "word"), ("done", 'f("x")')]:
        assert names_found(trace, Query(text, in_args=True)) == [name], text


def test_the_child_searches_each_rank_and_notices_a_changed_file(tmp_path):
    rows = [
        {"name": name, "timestamp": 1, "duration": 1, "track_id": 1, "args": args}
        for name, args in [("a", '{"by": "\\u4e2d"}'), ("b", "{}")]
    ]
    paths = [
        write_tables(tmp_path / "profiler.db", slice=rows, thread=[{"track_id": 1, "tid": 1}]),
        write_trace(tmp_path, [complete("none", 1, 1)]),
        write_trace(tmp_path, [complete("c", 1, 1, args={"by": "中"})]),
    ]
    traces, query = list(map(index_here, paths)), Query("by: 中", in_args=True)
    found = zip(traces, Search(query).run(traces), strict=True)
    assert [[trace.slice(n).name for n in ids] for trace, ids in found] == [["a"], [], ["c"]]
    paths[2].write_text("[]")
    with pytest.raises(SearchError, match="source_changed"):
        Search(query).run(traces)


@pytest.mark.skipif(os.name == "nt", reason="it needs signals")
def test_an_endless_search_ends_if_the_window_died_before_it_began(tmp_path):
    entry = index_here(write_trace(tmp_path, [complete("a" * 60, 1, 1)])).entry
    place = {"files": [str(entry.source)], "folder": str(entry.folder)}
    query = {"text": "(a+)+b", "is_regex": True}
    child = Child("lanescope.core.trace.search_worker", hears_errors=False)
    assert child.ask({"query": query, "traces": [place], "parent": -1}).read() == b""
    assert child.wait() == 1


def test_a_database_gives_the_same_matches_as_a_reading_of_all_its_args(tmp_path):
    tables = {
        "PYTORCH_API": [
            *(db.torch_call("idle", n, n + 1, None) for n in range(30, 50)),
            db.torch_call("op", 10, 20, None, callchainId=1, inputShapes="16,32", inputDtypes="f"),
        ],
        "PYTORCH_CALLCHAINS": [{"id": 1, "stack": "Étape.py(7): run", "stackDepth": 0}],
        "TASK": [db.task(n, 10 * n, 10 * n + 5, 7000 + n) for n in range(1, 20)],
        "COMPUTE_TASK_INFO": [db.info(3, "kernel", opType="MatMul", blockDim=4812)],
    }
    trace = index_here(db.write_profile(tmp_path / "a.db", **tables))
    texts = dict(args_texts(trace))
    for text in ("atmu", "type: matmul", "étape.py(7): r", "6,3", "dim: 481", "7012", "k dim", "1"):
        wanted = {index for index, each in texts.items() if text in each.casefold()}
        assert wanted and set(find(trace, Query(text, in_args=True))) == wanted, text
    assert len(list(args_texts(trace, "matmul"))) == 1
