import threading

from PySide6.QtCore import QObject
from shiboken6 import delete

from lanescope.widgets.jobs import Job, all_idle


def test_only_the_newest_result_arrives(qtbot, qapp):
    owner, gate, results = QObject(), threading.Event(), []
    job = Job(owner)
    job.start(gate.wait, results.append)
    for number in (1, 2):
        job.start(lambda number=number: number, results.append)
    gate.set()
    qtbot.waitUntil(all_idle)
    assert results == [2]


def test_work_may_outlive_its_owner(qtbot, qapp):
    owner, gate, results = QObject(), threading.Event(), []
    job = Job(owner)
    job.start(gate.wait, results.append)
    delete(owner)
    gate.set()
    job._thread.join()
    qapp.processEvents()
    assert (results, all_idle()) == ([], True)
