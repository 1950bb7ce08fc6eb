"""The code in the docs runs as it stands, but for its budgets."""

import re
import subprocess
import sys
from pathlib import Path

from journeyman._registry import PREFIX

SOURCE = Path(__file__).parents[2]
SHORT_TRAINING = 'set={"search_steps": 200, "rounds": 1, "duels": 3, "samples": 500, "epochs": 1}'


def run(page):
    code = "\n".join(re.findall(r"```python\n(.*?)```", (SOURCE / page).read_text(), re.DOTALL))
    assert "jm.solve" in code
    code = code.replace("time=600", SHORT_TRAINING).replace('"time": 0.1', '"steps": 200')
    Path("page.py").write_text(re.sub(r"\btime=[\d.]+", "steps=3000", code))
    Path("share").symlink_to(Path(PREFIX) / "share/journeyman")
    subprocess.run([sys.executable, "-W", "error", "page.py"], check=True)


def test_the_readme():
    run("README.md")


def test_the_fleets():
    run("docs/fleets.md")
    assert "(Ann)" in Path("sheets.html").read_text()


def test_the_guide(needs_torch):
    run("docs/python.md")
