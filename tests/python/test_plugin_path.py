"""Python files on the plugin path."""

from pathlib import Path

import pytest

import journeyman as jm


@pytest.fixture
def templates(command, monkeypatch, tmp_path):
    command("plugins", "new", "domain", "my-graph", "--language", "python")
    command("plugins", "new", "expert", "late", "--language", "python")
    monkeypatch.setenv("JOURNEYMAN_PLUGIN_PATH", f"{tmp_path}/my-graph:{tmp_path}/late")


def test_the_templates_pass_their_checks(templates, command):
    findings = command("plugins", "check", "my-graph", "--json")
    assert {f["test"] for f in findings if f["status"] != "passed"} == {"cutoffs"}
    command("plugins", "check", "late", "--domain", "my-graph")


def test_the_command_solves_with_them(templates, command):
    # The Petersen graph has three colours; with two, three edges stay in conflict.
    solve = ["solve", "my-graph/example.txt", "--steps", 1000, "--json"]
    assert command(*solve)["solutions"][0]["objectives"] == [0]
    printed = command(*solve, "--solver", "late", "--set", "colours=2", "--set", "history=5")
    assert printed["solutions"][0]["objectives"] == [3]
    options = {"solver": "late", "set": {"colours": 2, "history": 5}, "steps": 1000}
    result = jm.solve("my-graph/example.txt", **options)
    assert result.best.solution.tolist() == printed["solutions"][0]["solution"]

    Path("bad.txt").write_text("graph 2\n0 7\n")
    assert "bad.txt: the nodes" in command("solve", "bad.txt", status=2).stderr


def test_an_edit_is_a_new_identity(templates, command):
    Path("plan.toml").write_text(
        'steps = 50\n[[instances]]\ndomain = "my-graph"\ngenerate = { size = 9 }\n'
        '[[solvers]]\nsolver = "late"\n[[solvers]]\nsolver = "adaphh"\n'
    )

    def kept():
        return command("experiment", "plan.toml", "--jobs", 2, "--json")["stages"][0]["kept"]

    assert (kept(), kept()) == (0, 2)
    expert = Path("late/plugin.py")
    expert.write_text(expert.read_text().replace("<= max", "< max"))
    assert kept() == 1


def test_faults_are_reported_and_other_files_do_not_run(templates, command):
    Path("late/study.py").write_text("import journeyman\nopen('ran', 'w')\n")
    Path("late/broken.py").write_text("import journeyman as jm\nclass A(jm.Domain):\n    1 / 0\n")
    domain = Path("my-graph/plugin.py")
    domain.write_text(domain.read_text().replace("int(5 * intensity)", "(print('x') or unknown)"))
    failed = command("solve", "my-graph/example.txt", "--solver", "late", status=3)
    assert "broken.py is not loaded" in failed.stderr
    assert "in recolour" in failed.stderr
    assert not failed.stdout
    assert not Path("ran").exists()
