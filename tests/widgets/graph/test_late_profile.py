"""MindSpore writes its profile when training ends, while the graph may be on show."""

from tests.graph_files import write_run
from tests.profiler_files import write_profile

TIMES = "full_op_name,execution_time\nDefault/log/Print-op4,1.5\n"


def test_a_refresh_colours_the_graph_and_keeps_what_is_open(user):
    folder, training = write_run(user.folder / "run"), user.window.training
    user.drop(folder)
    training.page_wanted.emit(training.run, "graph")
    user.settle()
    state = user.window.training_docks.graph.state
    state.reveal_node(3)
    user.settle()
    assert state.scene.times is None

    write_profile(folder, {"aicore_intermediate_0_detail.csv": TIMES})
    training.refresh()
    user.settle()
    assert state.scene.times is not None
    assert (state.info.label, state.scene.times[state.info.item]) == ("Print-op4", 1.5)
