import os

import pytest

from lanescope.core.cluster.gathering import gather
from lanescope.core.demo.planting import planted_scenario
from lanescope.core.demo.scenario import SlowRank
from lanescope.core.demo.writer import write_scenario
from lanescope.core.findings import recalling
from lanescope.core.findings.diagnosis import diagnose
from lanescope.core.findings.wording import words_for
from lanescope.core.folders import cache_folder
from lanescope.core.text import english
from lanescope.core.trace.cache import DIGESTS_FILE
from lanescope.core.trace.discovery import find_ranks
from tests.device_time import subject_at


@pytest.mark.parametrize("ranks", [1, 2])
def test_findings_come_from_the_cache_until_it_is_damaged_or_a_file_changes(
    tmp_path, monkeypatch, ranks
):
    write_scenario(tmp_path, planted_scenario(1, SlowRank, ranks), 3)
    subjects = [subject_at(tmp_path / f"rank{n}_ascend_pt") for n in range(ranks)]
    cluster, examined, examine = gather(find_ranks(tmp_path), 30), [], recalling.examine
    digests = set(cache_folder().glob(f"*/{DIGESTS_FILE}"))
    monkeypatch.setattr(recalling, "FEWEST_SLICES", 0)
    monkeypatch.setattr(recalling, "examine", lambda *x: examined.append(x) or examine(*x))

    def said(cluster=cluster):
        examined.clear()
        whole = diagnose(cluster, subjects)
        found = whole.findings
        return [(x.stake_ns, x.place, words_for(x, whole, english)) for x in found], len(examined)

    first, _ = said()
    assert len(first) > 2
    assert any(words.title.startswith("Slow") for *_, words in first) == (ranks > 1)
    assert said() == (first, 0)
    file = min(set(cache_folder().glob(f"*/{DIGESTS_FILE}")) - digests)
    content = file.read_bytes()
    file.write_bytes(content[:200] + bytes(9) + content[209:])
    assert (said(), said()) == ((first, 1), (first, 0))
    os.utime(next(tmp_path.glob("rank0*/*/kernel_details.csv")), (1, 1))
    assert said() == (first, 1)
    # Without the culprit, the same time goes to other findings.
    assert said(None)[1] == (0 if ranks == 1 else ranks)
