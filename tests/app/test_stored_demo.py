"""The app's own copy of the demo."""

from lanescope.app.demo_folder import prepare_demo


def test_it_is_written_once_for_each_version_of_its_generator():
    folder = prepare_demo()
    memory = folder / "rank0_ascend_pt/ASCEND_PROFILER_OUTPUT/memory_record.csv"
    memory.unlink()
    assert (prepare_demo(), memory.exists()) == (folder, False)
    # As an earlier version left it, however recently.
    (folder / ".complete").write_bytes(b"")
    assert (prepare_demo(), memory.exists()) == (folder, True)
