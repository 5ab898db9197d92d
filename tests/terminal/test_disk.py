"""A set of files appears whole or not at all, whenever its writer stops."""

import errno
import itertools
import os
import signal
from pathlib import Path

import pytest

from pakem import disk
from pakem.errors import InputError

NAMES = ("a.key", "a.pem", "b.key", "b.pem")
STEPS = ("mkdir", "open", "fsync", "link", "rename", "unlink")


def contents(folder, text):
    return {folder / name: text for name in NAMES}


def visible(folder):
    return [path.read_bytes() for path in folder.glob("[!.]*")]


def disturb(monkeypatch, step, action):
    """Acts before the writer's `step`-th call to the system."""
    count = itertools.count()

    def wrap(call):
        def wrapper(*arguments, **options):
            if next(count) == step:
                action()
            return call(*arguments, **options)

        return wrapper

    for name in STEPS:
        monkeypatch.setattr(os, name, wrap(getattr(os, name)))


def stopped_writers(monkeypatch, tmp_path, number, folder_exists):
    """A folder for each step, whose writer got that signal there."""
    for step in itertools.count():
        folder = tmp_path / str(step) / "set"
        (folder if folder_exists else folder.parent).mkdir(parents=True)
        if not (child := os.fork()):
            try:
                # Python handles the first, and nohup ignores the second.
                signal.signal(signal.SIGINT, signal.SIG_DFL)
                signal.signal(signal.SIGHUP, signal.SIG_DFL)
                disturb(monkeypatch, step, lambda: signal.raise_signal(number))
                disk.write_new(contents(folder, b"first"))
            finally:
                os._exit(0)
        if not os.WIFSIGNALED(os.waitpid(child, 0)[1]):
            assert step > 2 * len(NAMES)
            return
        yield folder


@pytest.mark.parametrize("folder_exists", [False, True])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_waits(monkeypatch, tmp_path, number, folder_exists):
    for folder in stopped_writers(monkeypatch, tmp_path, number, folder_exists):
        assert visible(folder) == [b"first"] * 4
        assert not list(folder.parent.rglob(".*"))


@pytest.mark.parametrize("folder_exists", [False, True])
def test_after_a_crash_a_retry_leaves_one_whole_set(monkeypatch, tmp_path, folder_exists):
    for folder in stopped_writers(monkeypatch, tmp_path, signal.SIGKILL, folder_exists):
        if not visible(folder):
            disk.write_new(contents(folder, b"second"))
            assert visible(folder) == [b"second"] * 4
            continue
        assert folder_exists or len(visible(folder)) == 4
        with pytest.raises(InputError, match="never overwritten"):
            disk.write_new(contents(folder, b"second"))
        assert visible(folder) == [b"first"] * 4


@pytest.mark.parametrize("step", range(3 * len(NAMES)))
def test_a_full_disk_leaves_nothing(monkeypatch, tmp_path, step):
    def fail():
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(Path, "mkdir", lambda *arguments, **options: None)
    disturb(monkeypatch, step, fail)
    with pytest.raises(InputError, match="No space left"):
        disk.write_new(contents(tmp_path, b"first"))
    assert not list(tmp_path.iterdir())


def test_nothing_is_overwritten_and_nothing_added(tmp_path):
    (tmp_path / "b.key").write_bytes(b"precious")
    with pytest.raises(InputError, match=r"b\.key exists"):
        disk.write_new(contents(tmp_path, b"first"))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"precious"]


def test_a_file_system_without_links(monkeypatch, tmp_path):
    def refuse(*arguments):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    disk.write_new(contents(tmp_path, b"first"))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"first"] * 4
