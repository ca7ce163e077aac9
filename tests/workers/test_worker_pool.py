import os
import subprocess
import sys
from functools import partial
from queue import SimpleQueue
from tempfile import mkdtemp

import psutil
import pytest

from mergelab.workers import (
    Cancelled,
    QueueFull,
    SharedMemoryLimit,
    WorkerDied,
    WorkerPool,
    parallel_map,
    report,
)
from mergelab.workers.process import WorkerProcess
from tests.servers import until
from tests.workers.tasks import only_the_first_passes, say, stream, until_exists


@pytest.fixture
def pool_of():
    pools = []
    yield lambda *size, **limits: pools.append(WorkerPool(*size, **limits)) or pools[-1]
    for pool in pools:
        pool.close()


def blocked(pool, path, owner="blocker"):
    """A task that runs until the path exists, and its process."""
    said = SimpleQueue()
    task = pool.submit(until_exists, path, owner=owner, on_report=said.put)
    return task, psutil.Process(said.get(timeout=60))


def result(task):
    return task.future.result(60)


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_one_process_serves_task_after_task_and_passes_errors_on(pool_of):
    pool = pool_of(1)
    pid = result(pool.submit(os.getpid))
    with pytest.raises(ZeroDivisionError):
        result(pool.submit(divmod, 1, 0))
    assert result(pool.submit(os.getpid)) == pid != os.getpid()
    assert report("Outside a worker, nobody listens.") is None


def test_owners_take_turns(pool_of, tmp_path):
    pool, order = pool_of(1), []
    blocked(pool, tmp_path / "go", owner="a")
    names = ["a1", "a2", "a3", "b1", "b2", "c1"]
    tasks = {pool.submit(say, name, owner=name[0], on_report=order.append): name for name in names}
    expected = [tasks[task] for task in pool.waiting()]
    (tmp_path / "go").touch()
    for task in tasks:
        result(task)
    assert order == expected == ["b1", "c1", "a1", "b2", "a2", "a3"]


def test_an_owner_never_takes_a_second_process(pool_of, tmp_path):
    pool = pool_of(2)
    blocked(pool, tmp_path / "never", owner="greedy")
    second = pool.submit(until_exists, tmp_path / "never", owner="greedy")
    assert result(pool.submit(abs, -1, owner="other")) == 1
    assert pool.waiting() == [second]


def test_short_work_gets_past_long_work_in_a_spare_process(pool_of, tmp_path):
    pool = pool_of(1, spare=1, long_seconds=0)
    blocked(pool, tmp_path / "never", owner="a")
    assert result(pool.submit(abs, -1)) == 1
    blocked(pool, tmp_path / "never", owner="b")
    assert [pool.submit(abs, -1)] == pool.waiting()


def test_a_further_process_warms_up_while_all_are_busy(pool_of, tmp_path):
    pool = pool_of(2, warm_up=partial(mkdtemp, dir=tmp_path))
    blocked(pool, tmp_path / "never")
    until(lambda: len(list(tmp_path.iterdir())) == 2)
    assert result(pool.submit(abs, -1)) == 1 and len(list(tmp_path.iterdir())) == 2


def test_a_task_takes_the_first_process_to_be_free_rather_than_wait_for_a_new_one(pool_of, tmp_path):
    pool = pool_of(2, warm_up=partial(only_the_first_passes, tmp_path / "first"))
    _, process = blocked(pool, tmp_path / "go")
    second = pool.submit(os.getpid)
    (tmp_path / "go").touch()
    assert result(second) == process.pid


@pytest.mark.parametrize("warm_up", [partial(divmod, 1, 0), partial(os._exit, 1)])
def test_a_failed_warm_up_does_not_hold_up_the_tasks(pool_of, warm_up):
    assert result(pool_of(1, warm_up=warm_up).submit(abs, -1)) == 1


def test_a_warm_up_that_never_ends_has_the_time_limit_too(pool_of, tmp_path):
    pool = pool_of(1, seconds=0, warm_up=partial(until_exists, tmp_path / "never"))
    with pytest.raises(TimeoutError) as raised:
        result(task := pool.submit(until_exists, tmp_path / "never"))
    assert raised.value is task.stopped


def test_a_task_says_why_no_process_could_start(pool_of, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/no/such/python")
    with pytest.raises(FileNotFoundError):
        result(pool_of(1, warm_up=object).submit(abs, -1))


def test_a_full_queue_makes_room_at_the_cost_of_whoever_has_most(pool_of, tmp_path):
    pool = pool_of(1, max_waiting=3, spool=tmp_path)
    blocked(pool, tmp_path / "go")
    greedy = [pool.submit(len, bytes(100_000), owner="greedy") for _ in range(4)]
    other = pool.submit(abs, -1, owner="other")
    assert [type(task.future.exception(0)) for task in greedy[2:]] == [QueueFull, QueueFull]
    assert not list(tmp_path.iterdir())
    (tmp_path / "go").touch()
    assert [result(task) for task in (other, *greedy[:2])] == [1, 100_000, 100_000]


def test_a_stream_comes_in_order_and_cancelling_it_keeps_the_process(pool_of):
    pool, said = pool_of(1, grace=600), SimpleQueue()
    pid = result(pool.submit(os.getpid))
    task, never = pool.submit(stream, on_report=said.put), pool.submit(os._exit, 1)
    assert [said.get(timeout=60) for _ in range(5)] == [0, 1, 2, 3, 4]
    for cancelled in (never, task):
        cancelled.cancel()
        assert isinstance(cancelled.future.exception(60), Cancelled)
    result(pool.submit(say, "The next task is not cancelled."))
    assert result(pool.submit(os.getpid)) == pid


def test_a_task_that_ignores_cancellation_or_is_killed_costs_only_its_process(pool_of, tmp_path):
    pool = pool_of(1, grace=0)
    task, process = blocked(pool, tmp_path / "never")
    task.cancel()
    assert isinstance(task.future.exception(60), Cancelled) and gone(process)
    task, process = blocked(pool, tmp_path / "never")
    process.kill()
    assert isinstance(task.future.exception(60), WorkerDied)
    assert result(pool.submit(abs, -1)) == 1


def test_time_and_idleness_end_a_process(pool_of, tmp_path):
    with pytest.raises(TimeoutError):
        raise pool_of(1, seconds=0).submit(until_exists, tmp_path / "never").future.exception(60)
    pid = result(pool_of(1, idle_seconds=0).submit(os.getpid))
    until(lambda: not psutil.pid_exists(pid))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit.")
def test_memory_is_limited_and_the_processor_is_shared_fairly(pool_of):
    pool = pool_of(1, memory=10**9)
    with pytest.raises(MemoryError):
        result(pool.submit(bytes, 2 * 10**9))
    assert result(pool.submit(os.sched_getscheduler, 0)) == os.sched_getscheduler(0)
    assert result(pool.submit(os.nice, 0)) == min(os.nice(0) + 10, 19)


def test_a_worker_ends_with_a_parent_that_is_killed():
    script = (
        "from pathlib import Path; from mergelab.workers import *; from tests.workers.tasks import *;"
        "WorkerPool(1).submit(until_exists, Path('never'), on_report=print); input()"
    )
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-uc", script], stdin=pipe, stdout=pipe) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    until(lambda: gone(worker))


def test_a_parallel_map_keeps_the_order():
    assert list(parallel_map(abs, range(0, -9, -1), workers=2)) == list(range(9))


def test_past_a_shared_memory_limit_idle_workers_end_and_then_all_but_the_oldest_task(pool_of, tmp_path):
    limit = SharedMemoryLimit(1 << 50)
    pool, other = pool_of(2, shared_memory=limit), pool_of(1, shared_memory=limit)
    (oldest, _), (newest, _) = (blocked(pool, tmp_path / "go", owner) for owner in "ab")
    idle = psutil.Process(result(other.submit(os.getpid)))
    assert limit.worker_to_end() is None
    limit.total_bytes = psutil.Process().memory_info().rss // 2
    with pytest.raises(WorkerDied):
        result(newest)
    until(lambda: gone(idle))
    assert limit.worker_to_end() is None
    (tmp_path / "go").touch()
    assert result(oldest) is None


def test_a_task_is_long_by_its_processor_time_and_not_by_the_clock(pool_of, tmp_path, monkeypatch):
    pool, used = pool_of(1, spare=1, long_seconds=1000), [5000]
    monkeypatch.setattr(WorkerProcess, "cpu_seconds", lambda worker: used[0])
    first, _ = blocked(pool, tmp_path / "never")
    second = pool.submit(abs, -1)
    until(lambda: first.cpu_before)
    assert pool.waiting() == [second]
    used[0] += 1000
    assert result(second) == 1


def test_two_busy_processes_weigh_what_one_does(pool_of, tmp_path):
    """Linux gives niceness 10 a weight of 110, and niceness 13 one of 56."""
    pool = pool_of(2, one_share=True)
    _, first = blocked(pool, tmp_path / "never", owner="a")
    assert first.nice() == min(os.nice(0) + 10, 19)
    _, second = blocked(pool, tmp_path / "never", owner="b")
    assert until(lambda: first.nice() == second.nice() == min(os.nice(0) + 13, 19))
