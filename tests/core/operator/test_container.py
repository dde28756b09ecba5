import copy
import random
import struct
from concurrent.futures import ThreadPoolExecutor

import pytest

from lanescope.core.errors import RefusedError
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.container import Container
from lanescope.core.operator.discovery import OperatorSource, find_operators
from lanescope.core.operator.model import BlockTime, Measure, Traffic
from lanescope.core.operator.operator import Operator
from lanescope.core.operator.registry import operator_tables
from lanescope.core.operator.values import number
from tests import hot_spots
from tests import operators as op
from tests.operator_files import SECTIONS, payloads, records, sections_of, stored

ODD = [None, "", "NA", "x", "\ud800", -1, 0, 1.5, 1e308, 10**400, True, [], {}, [[]], [{}], [1, 2]]


def unchecked(folder, content):
    """Whether or not it still looks like a container."""
    return Operator(OperatorSource(op.write_operator(folder / "any.bin", content), "any"))


def test_numbers_in_any_spelling():
    assert [number(each) for each in (3, "3", " 3.0 ", "3e0")] == [3] * 4
    assert {number(each) for each in ("NA", "N/A", "", None, True, "nan", 10**400, [])} == {None}


def test_a_figure_that_could_overflow_is_missing(tmp_path):
    assert [number(each) for each in (1e308, "-1e40", 5e-324, 0)] == [None, None, None, 0]
    rows = [hot_spots.instruction(0, "", [1e308, 1e308])]
    records = hot_spots.stalls(a=1e308, b=1e308, c=2), hot_spots.instructions(rows)
    request = OperatorRequest(stored(tmp_path, *records))
    assert next(operator_tables()["stall-reasons"].table(request).cells()) == ("c", 2, 100)
    assert next(operator_tables()["instructions"].table(request).cells())[-1] is None


@pytest.mark.parametrize("size", [1, 11])
def test_a_file_of_a_few_bytes_is_an_operator_that_was_cut(tmp_path, size):
    operator = stored(tmp_path, op.info()[:size])
    assert find_operators(tmp_path) == [operator.source]
    assert "cut short" in operator.notices()[0]


def test_index_matches_what_was_written(tmp_path):
    rng = random.Random(1)
    written = [(rng.randint(1, 40), rng.randbytes(rng.randrange(30))) for _ in range(200)]
    parts = [op.record(kind, data, "/源/a.cpp" * (kind == op.SOURCE)) for kind, data in written]
    container = Container(op.write_operator(tmp_path / "a", *parts))
    assert [(each.kind, container.read(each)) for each in container.records] == written
    assert {each.path for each in container.of_kind(op.SOURCE)} == {"/源/a.cpp"}
    assert not container.cut and not container.gaps


def test_order_unknown_types_and_repeats_change_nothing(tmp_path):
    expected = sections_of(stored(tmp_path, *records()))
    others = [op.record(99, b"\1\2\3"), op.record(10, bytes(32)), op.record(0, b"?")]
    operator = stored(tmp_path, *others, *reversed(records()), op.info("second"))
    assert sections_of(operator) == expected
    assert operator.notices() == []
    assert expected["memory"][0].paths[2] == Traffic(7, 1.5, None)
    assert expected["memory_tables"][0].tables[0].rows == (("L1 Read GM", (7, None)),)
    assert expected["roofline"].charts[0].roofs[0][2:] == (4, 300, 2, 1, 0.125)


def test_each_section_is_read_once_and_only_when_asked(tmp_path, monkeypatch):
    large = op.record(op.TABLES, {"table_per_block": [], "filler": "x" * 100_000})
    operator, read, real = stored(tmp_path, op.info(), large), [], Container.json
    monkeypatch.setattr(Container, "json", lambda self, r: read.append(r.kind) or real(self, r))
    assert operator.has("memory_tables") and not operator.has("roofline")
    with ThreadPoolExecutor(4) as pool:
        assert len({id(info) for info in pool.map(lambda _: operator.info, range(20))}) == 1
    assert read == [op.INFO]


def test_early_dialect(tmp_path):
    nested = {"name": "ALL_ACTIVE", "unit": 1, "value": 0.5}
    rows = {"subblock_detail": [{"block_id": 0, "block_type": "vector", "data_detail": nested}]}
    cache = {"hit": 1, "miss": 3, "total_request": 4, "hit_ratio": 0.25}
    wide = [{"name": "a", "value": [0.5, 7]}, {"name": "b", "value": []}]
    table = {"table_name": "Cache", "header_name": ["", "hit rate"], "row": wide}
    operator = stored(
        tmp_path,
        op.info(op_type="aiv", mix_block_dim=-1, block_detail=[{"block_id": 3, "duration": [9]}]),
        op.record(op.PIPES, rows),
        op.record(op.FIGURES, rows),
        op.record(op.PATHS, {"core_memory_map": [{"core_no": 0, "L2cache": cache}]}),
        op.record(op.TABLES, {"table_per_block": [{"block_id": 0, "table_detail": [table]}]}),
    )
    assert (operator.info.op_type, operator.info.mix_block_dim) == ("vector", None)
    assert operator.info.blocks == (BlockTime(3, "vector0", 9),)
    assert operator.compute.pipes[0][2:] == ("ALL_ACTIVE", 0.5, None)
    assert operator.compute.figures[0].measure == Measure.INSTRUCTIONS
    assert operator.memory[0].l2.percent == 25
    assert operator.memory_tables[0].tables[0][1:] == (
        ("hit rate(%)", ""),
        (("a", (50, 7)), ("b", (None, None))),
    )


def test_a_small_percentage_is_not_taken_for_a_fraction(tmp_path):
    block = {"core_no": 0, "L2cache": {"hit": 1, "miss": 399, "hit_ratio": 0.25}}
    operator = stored(tmp_path, op.record(op.PATHS, {"core_memory_map": [block]}))
    assert operator.memory[0].l2.percent == 0.25


def test_mix_block_times_and_later_fields(tmp_path):
    units = ("Cube0", "Vector0", "Vector1")
    headers = ["Block ID", *(f"{unit} Duration (μs)" for unit in units)]
    detail = {"head_name": headers, "row": [{"value": ["1", "3", "N/A", 5]}]}
    fields = {"mix_block_detail": detail, "cur_freq": "800", "rated_freq": 1650}
    info = stored(tmp_path, op.info(op_type="mix", advice=["a", "a"], **fields)).info
    assert info.blocks == ((1, "cube0", 3), (1, "vector0", None), (1, "vector1", 5))
    assert (info.frequency_mhz, info.rated_mhz, info.advice) == (800, 1650, ("a",))


def test_310p_has_one_average_block(tmp_path):
    detail = {"head_name": ["Core Type", "Duration (μs)"], "row": [{"value": ["AiCore", "4"]}]}
    path = {"memory_path": "1", "peak_ratio": -1, "requests_suffix": "(theoretical value)"}
    block = {"core_no": "NA", "soc": "310P", "memory_unit": [{**path, "display": 0}]}
    operator = stored(
        tmp_path,
        op.info(op_type="AiCore", block_detail=detail),
        op.record(op.PATHS, {"core_memory_map": [block]}),
    )
    assert operator.info.blocks == (BlockTime(None, "aicore", 4),)
    assert operator.memory[0][:2] == (None, "310P")
    assert operator.memory[0].paths == {1: Traffic(None, None, None, False, True)}


@pytest.mark.parametrize(
    ("soc", "family"),
    [("910A5", "910A5"), ("Ascend950PR_9599", "910A5"), ("Ascend910_9391", "910B"), ("X1", "X1")],
)
def test_families(tmp_path, soc, family):
    blocks = {"core_memory_map": [{"core_no": 0, "soc": soc, "memory_unit": []}]}
    assert stored(tmp_path, op.record(op.PATHS, blocks)).memory[0].family == family


def test_vector_units_pair_up_in_order_and_a_bad_one_keeps_its_place(tmp_path):
    simt = {"instructions": "40", "instruction_per_cycle": 0.5}
    unit = {"subcore_type": "vector", "subcore_id": 0, "simt_vf_instructions": simt}
    cores = [{"core_id": str(i), "core_detail": [{**unit, "cycles": i}]} for i in (10, 2, 30, 9)]
    cores[3]["core_detail"] = [7]
    payload = {"op_type": "vector", "op_detail": cores, "advice": "\t1) one.\n\t2) two.\n"}
    operator = stored(tmp_path, op.record(op.OCCUPANCY, payload))
    units, advice = operator.occupancy
    assert [each[:3] for each in units] == [
        (0, "vector0", 2),
        (1, "vector0", 10),
        (1, "vector1", 30),
    ]
    assert (units[0][5:], advice) == ((40, 0.5), ("one.", "two."))
    assert operator.notices() == ["Core occupancy: rows left out because they cannot be read: 1"]


def test_a_cut_anywhere_keeps_the_whole_records_and_says_so(tmp_path):
    parts = records()
    for count, part in enumerate(parts):
        before = b"".join(parts[:count])
        expected = sections_of(unchecked(tmp_path, before))
        for length in (1, 11, 12, 13, len(part) - 4):
            operator = unchecked(tmp_path, before + part[:length])
            assert sections_of(operator) == expected
            assert len(operator.notices()) == 1
    assert operator.notices()[0].startswith("Roofline: the file ends inside")


@pytest.mark.parametrize("size", [2**39, 2**63, 8])
def test_a_damaged_length_costs_its_record_only(tmp_path, size):
    first, second, *rest = records()
    expected = sections_of(stored(tmp_path, first, *rest))
    operator = stored(tmp_path, first, struct.pack("<Q", size) + second[8:], *rest)
    assert sections_of(operator) == expected
    assert f"to {len(first + second) - 1} of the file are damaged" in operator.notices()[-1]


@pytest.mark.parametrize(
    ("payload", "words"),
    [
        (b'{"core_memory_map": [', "is damaged"),
        (b"[" * 5000, "is damaged"),
        ([1], "expected structure"),
        ({"core_memory_map": 3}, "expected structure"),
        ({"other": []}, "expected structure"),
        ({"core_memory_map": [{"core_no": "x", "memory_unit": []}]}, "rows left out"),
    ],
    ids=range(6),
)
def test_a_bad_section_is_named(tmp_path, payload, words):
    operator = stored(tmp_path, op.record(op.PATHS, payload), op.info())
    [notice] = operator.notices()
    assert notice.startswith("Memory diagram: ") and words in notice
    assert operator.info and operator.memory is None and not operator.has("memory")


def test_a_file_with_nothing_known_says_so(tmp_path):
    assert stored(tmp_path, op.record(99, b"")).notices() == [
        "There is no section that can be shown."
    ]


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_file_that_changes_gives_nothing_more(tmp_path, is_removed):
    operator = stored(tmp_path, *records())
    info, container = operator.info, operator.container
    op.write_operator(container.path, op.info("other"), *records())
    if is_removed:
        container.path.unlink()
    with pytest.raises(RefusedError):
        container.read(container.records[0])
    assert (operator.info, operator.memory, len(operator.notices())) == (info, None, 1)


def places(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


def test_any_value_in_any_place_is_survived(tmp_path):
    sound = payloads()
    for kind, payload in sound.items():
        for index in range(len(list(places(payload)))):
            for odd in ODD:
                changed = copy.deepcopy(payload)
                parent, key = list(places(changed))[index]
                parent[key] = odd
                operator = unchecked(tmp_path, op.record(kind, changed))
                assert "nan" not in repr(sections_of(operator))


def test_damaged_bytes_are_survived(tmp_path):
    rng = random.Random(2)
    for _ in range(300):
        content = bytearray(b"".join(records()))
        for _ in range(rng.randint(1, 4)):
            at, length = rng.randrange(len(content)), rng.randrange(20)
            content[at : at + rng.choice([0, length])] = rng.randbytes(rng.choice([0, length]))
        operator = unchecked(tmp_path, content)
        operator.notices()
        assert all(operator.has(name) == bool(getattr(operator, name)) for name in SECTIONS)
