import os
import subprocess

import pytest

fcntl = pytest.importorskip("fcntl")


def test_the_next_ask_removes_only_the_lock_files_that_nobody_can_need(tmp_path, monkeypatch):
    from askuser._terminal.keyboard import job_lock

    monkeypatch.setattr(job_lock, "_FOLDER", tmp_path)
    job_lock._remove_files_of_ended_jobs.cache_clear()
    with subprocess.Popen(["true"], start_new_session=True) as ended:
        pass
    killed, running, in_another_container, not_ours = paths = [
        tmp_path / f"askuser-{os.geteuid()}-{name}.lock"
        for name in (f"1-job{ended.pid}", f"1-job{os.getpgrp()}", f"2-job{ended.pid}", "1-jobless")
    ]
    for path in paths:
        path.touch()
    with in_another_container.open() as locked:
        fcntl.flock(locked, fcntl.LOCK_EX)
        lock = job_lock.JobLock(locked.fileno())
        lock.acquire(pytest.fail, pytest.fail)
        assert killed.exists()
        lock.release()
    assert set(tmp_path.iterdir()) == {running, in_another_container, not_ours}
