import pytest

from lanescope.core.trace.summary import notice_lines
from lanescope.core.trace.view.card import cards_of
from lanescope.core.trace.view.offsets import separate_runs
from tests.ascend import hardware, open_profile, task
from tests.ftrace import TASKS, converted
from tests.traces import write_trace

BEGIN_US, UPTIME_NS = 1736412474714258, 5000 * 10**9 + 7
RAW = b"""a-1 [000] 5000.000250007: softirq_entry: vec=1 [action=TIMER]
a-1 [000] 5000.000260007: softirq_exit: vec=1 [action=TIMER]
"""
SLICES = [(TASKS, "a:1", "Running", UPTIME_NS + 250_000, 10_000, {})]


def profile(folder, info="PROF_1/host/start_info", uptime=UPTIME_NS, begin=BEGIN_US):
    if info:
        moment = {"collectionTimeBegin": str(begin), "clockMonotonicRaw": str(uptime)}
        write_trace(folder, moment, info)
    [card] = cards_of(open_profile(folder, [*hardware(), task("k", begin + 100, 900)])[0])
    return card


def ftrace(folder, content=RAW):
    [card] = cards_of(open_profile(folder, content, "ftrace_data")[0])
    return card


def is_told(card):
    return any("start_info" in line for line, _ in notice_lines(card.trace.manifest))


@pytest.mark.parametrize(
    "content",
    [RAW, converted(SLICES), converted(SLICES, BEGIN_US * 1000 - UPTIME_NS)],
    ids=["raw", "converted", "already moved"],
)
@pytest.mark.parametrize(
    "info", ["PROF_1/host/start_info", "PROF_1/start_info", "PROF_1/device_0/start_info.0"]
)
def test_ftrace_lies_on_the_profiles_clock(tmp_path, content, info):
    card = ftrace(tmp_path, content)
    assert separate_runs([card]) == card.extent[0]
    origin = separate_runs([card, profile(tmp_path / "p", info)])
    assert (origin, card.extent[0] - origin) == ((BEGIN_US + 100) * 1000, 150_000)
    assert not is_told(card)


@pytest.mark.parametrize("facts", [{"info": None}, {"uptime": "soon"}, {"uptime": 10**19 - 1}])
def test_without_start_info_it_is_a_run_of_its_own(tmp_path, facts):
    card, other = ftrace(tmp_path), profile(tmp_path / "p", **facts)
    assert separate_runs([card, other]) == card.extent[0] == other.extent[0]
    assert is_told(card)
    separate_runs([card, other, profile(tmp_path / "q")])
    assert not is_told(card)


def test_it_goes_with_its_own_host_and_run(tmp_path):
    earlier = profile(tmp_path / "a/p", uptime=10**9, begin=BEGIN_US - 10**8)
    own, card = profile(tmp_path / "b/p"), ftrace(tmp_path)
    origin = separate_runs([earlier, own, card])
    assert (own.extent[0], card.extent[0]) == (origin, origin + 150_000)
    beside_earlier = ftrace(tmp_path / "a")
    separate_runs([earlier, own, beside_earlier])
    assert beside_earlier.shift == earlier.boot_ns


def test_msprof_has_start_info_in_its_own_folder(tmp_path):
    folder = tmp_path / "PROF_1_2_x"
    assert profile(folder, "host/start_info").boot_ns == BEGIN_US * 1000 - UPTIME_NS
