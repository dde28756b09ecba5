"""The demo has something to show on every page of System View."""

import pytest

from lanescope.core.analysis.registry import listed, registered
from lanescope.core.analysis.request import Request
from lanescope.core.demo.scenario import demo_scenario
from lanescope.core.demo.writer import write_scenario
from lanescope.core.roofline.chips import chip_named
from tests.device_time import subject_at


@pytest.fixture(scope="module")
def subjects(tmp_path_factory):
    folder = write_scenario(tmp_path_factory.mktemp("demo"), demo_scenario(2), steps=3)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LANESCOPE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield [subject_at(each) for each in sorted(folder.iterdir())]


@pytest.fixture
def private_folders():
    """The subjects keep their one cache for all these tests."""


def test_every_table_has_rows_and_no_complaint(subjects):
    for subject in subjects:
        for analysis in listed(subject):
            table = analysis.table(Request(subject, chip=chip_named("910B3")))
            # A roofline always says which kernels have no point on it.
            complaints = () if analysis.id == "kernel-roofline" else table.notices
            assert (analysis.id, table.row_count > 0, complaints) == (analysis.id, True, ())


def cells(subject, table_id, column_id):
    table = registered()[table_id].table(Request(subject))
    return table.column(column_id).cells(table.rows)


def test_the_frequency_rule_finds_the_throttled_rank(subjects):
    assert [cells(subject, "frequency", "drop_percent")[0] > 5 for subject in subjects] == [0, 1]


def test_most_dispatch_chains_are_whole_and_both_paths_occur(subjects):
    statuses = cells(subjects[0], "kernel-e2e", "status")
    assert statuses.count("Normal") > len(statuses) / 2
    assert set(cells(subjects[0], "kernel-e2e", "dispatch_path")) == {"ACLNN", "ACLOP"}
