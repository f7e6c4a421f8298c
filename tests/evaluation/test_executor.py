import multiprocessing
import os
import socket
from pathlib import Path

import numpy as np
import pytest
from evaluation.batch_tasks import Meeting
from hypothesis import given
from hypothesis import strategies as st

from purport import PurportError
from purport.batch import IN_PROCESS, Executor, local
from purport.evaluation.lazy_app import LazyApp
from purport.evaluation.testing import TrialJob
from purport.formats.manifest import read_manifest
from purport.ngram import counting
from purport.ngram.vocabulary import number_words

SQUARES = [n * n for n in range(20)]


def test_workers_share_the_batch_and_keep_its_order(tmp_path):
    squares, processes = zip(*Executor(2).map(Meeting(tmp_path / "flag"), range(20)), strict=True)
    assert list(squares) == SQUARES
    assert len(set(processes)) == 2
    assert os.getpid() in processes
    assert not multiprocessing.active_children()


def test_the_task_of_a_dead_worker_is_done_again(tmp_path):
    results = Executor(2).map(Meeting(tmp_path / "flag", "die"), range(20))
    assert [square for square, _ in results] == SQUARES


def test_a_workers_error_is_raised_with_its_trace(tmp_path):
    with pytest.raises(KeyError) as raised:
        list(Executor(2).map(Meeting(tmp_path / "flag", "raise"), range(20)))
    assert "batch_tasks.py" in raised.value.__notes__[0]


@pytest.mark.parametrize(
    ("items", "seconds", "started"), [(30, 0.1, 0), (100, 0.1, 1), (999, 1, 3)]
)
def test_workers_start_only_if_the_batch_repays_them(monkeypatch, items, seconds, started):
    ticks, starts = iter(np.arange(10_000) * seconds), []

    def start(run):
        starts.append(run)
        run._processes.append(type("Idle", (), {"terminate": int, "join": int}))

    monkeypatch.setattr(local, "perf_counter", lambda: next(ticks))
    monkeypatch.setattr(local.LocalRun, "_start_worker", start)
    monkeypatch.setattr("purport.batch.executor._cores", lambda: 4)
    assert list(Executor().map(abs, range(items))) == list(range(items))
    assert len(starts) == started


@given(st.lists(st.lists(st.sampled_from("abc"), max_size=6), min_size=1), st.integers(1, 20))
def test_counts_of_shards_merge_into_those_of_the_whole(sentences, shard):
    words, stream = number_words(sentences)
    whole = counting.count_ngrams(stream, len(words), 4)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "_SHARD", shard)
        merged = counting.count_ngrams(stream, len(words), 4)
    for one, other in zip(whole, merged, strict=True):
        np.testing.assert_equal(vars(one), vars(other))


def test_a_cluster_that_loses_a_worker_gives_the_same_results(coffee, write, monkeypatch):
    distributed = pytest.importorskip("distributed")
    lines = [f'{{"text": "a latte at {n} degrees", "intent": "order"}}' for n in range(50, 100)]
    write((coffee / "order.flac").read_bytes(), "order.flac")
    spoken = ['{"audio": "order.flac", "intent": "order"}', '{"audio": "no.flac", "intent": "x"}']
    manifest = write("\n".join([*lines, *spoken]), "test.jsonl")
    private = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **private) as cluster:
        monkeypatch.chdir(manifest.parent)  # the workers stay where they were
        rows, job = read_manifest(Path(manifest.name)), TrialJob(LazyApp(coffee, profile="fast"))
        *expected, _ = IN_PROCESS.map(job, rows)
        results = Executor(scheduler=cluster.scheduler_address).map(job, rows)
        first = next(results)
        busiest = max(cluster.scheduler.workers.values(), key=lambda w: len(w.processing))
        os.kill(busiest.pid, 9)
        *rest, error = results
    assert [trial.result for trial in (first, *rest)] == [trial.result for trial in expected]
    assert "no.flac: there is no such audio file" in str(error)


def test_a_scheduler_that_does_not_answer(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("purport.batch.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        executor = Executor(scheduler=f"127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(PurportError, match="no Dask scheduler answers"):
            list(executor.map(abs, [1]))
