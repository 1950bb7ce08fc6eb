import json
import subprocess
from pathlib import Path

import pytest

from journeyman._registry import PREFIX, PROGRAM


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("JOURNEYMAN_PLUGIN_PATH", raising=False)


@pytest.fixture
def examples():
    return Path(PREFIX) / "share/journeyman/examples"


@pytest.fixture
def command():
    """Runs the program, and returns its JSON, or else the finished process."""

    def run(*words, status=0):
        done = subprocess.run([PROGRAM, *map(str, words)], capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return json.loads(done.stdout) if "--json" in words and status == 0 else done

    return run


@pytest.fixture
def needs_torch():
    if not (Path(PREFIX) / "lib/journeyman/apprentice_trainer.so").exists():
        pytest.skip("this build has no LibTorch")
