"""Every stored value that the samples' expected.json has and the model holds."""

import json

import pytest

from tests.operator_files import SECTIONS, opened

MIX = ["matmul_leakyrelu_mix", "flash_attention_mix_roofline"]
WHOLE = [*MIX, "sin_vector_early"]
CSV = ["csv_add_vector", "csv_vecadd_128", "csv_vecadd_256"]


def close(expected):
    return pytest.approx(expected, abs=1e-6)


@pytest.fixture
def sample(samples, name):
    expected = json.loads((samples / "operator/expected.json").read_text())
    return opened(samples / "operator" / name), expected[name]


@pytest.mark.parametrize("name", [*WHOLE, "base_info_only_early", *CSV])
def test_info(sample):
    operator, expected = sample
    info = operator.info
    assert (info.name, info.soc) == (expected["name"], expected.get("soc"))
    assert (info.op_type, info.block_dim) == (expected["op_type"], expected["block_dim"])
    assert info.duration_us == close(expected["duration_us"])
    assert (info.mix_block_dim or -1) == (expected["mix_block_dim"] or -1)
    assert info.frequency_mhz == expected.get("freq_mhz")
    assert operator.notices() == []
    assert all(operator.has(name) == (getattr(operator, name) is not None) for name in SECTIONS)


@pytest.mark.parametrize("name", [*WHOLE, "base_info_only_early"])
def test_records_and_block_times(sample):
    operator, expected = sample
    records = [[r.offset, r.kind, r.size, r.pad] for r in operator.container.records]
    assert records == expected["records_offset_type_size_pad"]
    times = operator.info.blocks
    assert len({time.block for time in times}) == expected["block_rows"]
    assert [t.duration_us for t in times if t.block == 0] == close(expected["block0_durations_us"])


@pytest.mark.parametrize("name", WHOLE)
def test_compute(sample):
    operator, expected = sample
    pipes, figures, _ = operator.compute
    assert len(pipes) == expected["compute_chart_rows"]
    assert len(figures) == expected["compute_table_rows"]
    chart = {f"{p.unit}/{p.name}": p.percent for p in pipes if p.block == 0}
    assert chart == close(expected["compute_chart_block0"])
    table = {f"{f.unit}/{f.name}": f.value for f in figures if f.block == 0}
    assert expected["compute_table_block0"].items() <= table.items()


@pytest.mark.parametrize("name", WHOLE)
def test_memory(sample, name):
    operator, expected = sample
    block, expected = operator.memory[0], expected["memory_block0"]
    l2 = expected["l2"]
    assert block.l2[:3] == (l2["hit"], l2["miss"], l2["total_request"])
    assert block.l2.percent / (1 if name in MIX else 100) == close(l2["hit_ratio"])
    units = {"cube0": "Cube", "vector0": "Vector", "vector1": "Vector1"}
    loads = {units[unit]: load.percent for unit, load in block.loads.items()}
    assert loads == close(expected["unit_ratio_pct"])
    paths = expected["paths_request_bandwidth_peak"]
    assert {str(path): list(each[:3]) for path, each in block.paths.items()} == {
        path: close(values) for path, values in paths.items()
    }
    assert [table.name for table in operator.memory_tables[0].tables] == expected["tables"]


@pytest.mark.parametrize("name", ["sin_vector_early"])
def test_early_rates_are_percentages_under_their_own_headers(sample):
    for block in sample[0].memory_tables:
        tables = {table.name: table for table in block.tables}
        assert tables["Cache"].headers[-1] == "hit rate(%)"
        for _, (hits, _, total, rate) in tables["Cache"].rows:
            assert rate == pytest.approx(100 * hits / total)
        assert tables["Pipe"].headers[-2:] == ("total cycles", "active rate(%)")
        for _, (_, cycles, _, total, rate) in tables["Pipe"].rows:
            assert rate == pytest.approx(total and 100 * cycles / total)


@pytest.mark.parametrize("name", MIX[:1])
def test_occupancy(sample):
    operator, expected = sample
    assert {f"core{u.core}/{u.unit}": list(u[2:5]) for u in operator.occupancy.units} == {
        unit: close([value for value, _ in metrics.values()])
        for unit, metrics in expected["occupancy_value_level"].items()
    }
    assert operator.occupancy.advice[0] == "core1 vector1 took more time than other core."


@pytest.mark.parametrize("name", MIX[1:])
def test_roofline(sample):
    operator, expected = sample
    charts, verdict = operator.roofline
    assert verdict == expected["roofline_advice"]
    assert {c.title: {r.bandwidth_name: list(r[2:]) for r in c.roofs} for c in charts} == {
        title: {name: close(list(roof.values())[:5]) for name, roof in roofs.items()}
        for title, roofs in expected["roofline"].items()
    }


@pytest.mark.parametrize("name", CSV)
def test_csv_values(sample):
    operator, expected = sample
    assert len(operator.info.blocks) == expected["rows"]["Memory"]
    assert len(operator.source.csv_files) == len(expected["rows"])

    def own(rows):
        return [row for row in rows if row[:2] == (0, "vector0")]

    pipes = {pipe.name: pipe.percent / 100 for pipe in own(operator.compute.pipes)}
    [occupancy], paths = own(operator.occupancy.units), operator.memory[0].paths
    cells = {
        (row, header): cell
        for table in operator.memory_tables[0].tables
        if table.name in ("UB", "UB Core0", "Pipe", "Pipe Vector Core0")
        for row, values in table.rows
        for header, cell in zip(table.headers, values, strict=True)
    }
    assert {
        "aiv_time(us)": own(operator.info.blocks)[0].duration_us,
        "aiv_total_cycles": occupancy.cycles,
        "aiv_vec_ratio": pipes["Vector All Active0"],
        "aiv_mte2_ratio": pipes["MTE2"],
        "aiv_mte2_active_bw(GB/s)": cells["MTE2", "active bw(GB/s)"],
        "aic_cube_ratio": pipes.get("Cube All Active"),
        "aiv_gm_to_ub_bw(GB/s)": paths[12].bandwidth_gb_s,
        "aiv_ub_to_gm_bw(GB/s)": paths[13].bandwidth_gb_s,
        "GM_to_UB_datas(KB)": cells["UB Read GM", "data volume(KB)"],
        "GM_to_UB_bw_usage_rate(%)": paths[12].peak_percent,
        "aiv_total_hit_rate(%)": occupancy.hit_percent,
    } == close(expected["block0_vector0"])
    cube, vector, moved = operator.work
    derived = expected["derived_roofline"]
    assert ((cube or 0) + vector, moved) == (derived["ops"], derived["bytes"])
