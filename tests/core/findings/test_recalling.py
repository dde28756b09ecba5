import os

from lanescope.core.demo.writer import write_demo
from lanescope.core.findings import recalling
from lanescope.core.findings.diagnosis import diagnose
from lanescope.core.findings.wording import words_for
from lanescope.core.folders import cache_folder
from lanescope.core.text import english
from lanescope.core.trace.cache import DIGESTS_FILE
from tests.device_time import subject_at


def test_findings_come_from_the_cache_until_it_is_damaged_or_a_file_changes(tmp_path, monkeypatch):
    write_demo(tmp_path, ranks=1)
    subject, examined, examine = subject_at(tmp_path / "rank0_ascend_pt"), [], recalling.examine
    monkeypatch.setattr(recalling, "FEWEST_SLICES", 0)
    monkeypatch.setattr(recalling, "examine", lambda each: examined.append(each) or examine(each))

    def said():
        whole = diagnose(None, [subject])
        found = whole.findings
        return [(x.stake_ns, x.place, words_for(x, whole, english)) for x in found], len(examined)

    first, _ = said()
    assert len(first) > 3
    assert said() == (first, 1)
    [file] = cache_folder().glob(f"*/{DIGESTS_FILE}")
    content = file.read_bytes()
    file.write_bytes(content[:200] + bytes(9) + content[209:])
    assert (said(), said()) == ((first, 2), (first, 2))
    os.utime(next(tmp_path.glob("rank0*/*/kernel_details.csv")), (1, 1))
    assert said() == (first, 3)
