"""The GitHub Action's shell steps, run as a runner would, and the recipes."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from scrollrender.revisions.git import open_revision

from support.commands import statuses
from support.pictures import SAMPLES
from support.repositories import commit, git, shallow_clone
from support.tiled import plain_level

ROOT = SAMPLES.parent
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
STEPS = {step.get("id"): step for step in ACTION["runs"]["steps"]}
QUICK = "--view 32x16 -e 'tour speed 8'"


def run_step(name, context, folder=".", status=0):
    """Gives the step's outputs and its log. `context` holds the values of expressions."""
    temp = Path("runner temp").absolute()
    temp.mkdir(exist_ok=True)
    (temp / "output").write_text("")
    (temp / "step.sh").write_text(STEPS[name]["run"])
    defaults = {f"inputs.{key}": one["default"] for key, one in ACTION["inputs"].items()}
    known = defaults | {"runner.temp": str(temp)} | context

    def value(match):
        return next(filter(None, map(known.get, match[1].split(" || "))), "")

    env = {
        key: re.sub(r"\$\{\{ (.*?) \}\}", value, text) for key, text in STEPS[name]["env"].items()
    }
    if name == "review":
        del env["NUMBA_CACHE_DIR"]  # The other tests' kernels will do.
    env |= {"RUNNER_TEMP": temp, "GITHUB_OUTPUT": temp / "output", "GITHUB_ACTION_PATH": ROOT}
    done = subprocess.run(
        ["bash", "--noprofile", "--norc", "-eo", "pipefail", temp / "step.sh"],
        cwd=folder,
        env=os.environ | env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    assert done.returncode == status, done.stdout
    lines = (temp / "output").read_text().splitlines()
    return dict(line.split("=", 1) for line in lines), done.stdout


def review(folder=".", status=0, commit="", **inputs):
    context = {f"inputs.{name}": text for name, text in ({"arguments": QUICK} | inputs).items()}
    context |= {"steps.install.outputs.python": sys.executable, "steps.base.outputs.commit": commit}
    outputs, log = run_step("review", {"inputs.format": "gif"} | context, folder, status)
    return outputs["gallery"], log


def test_a_pull_request_is_reviewed_in_a_shallow_clone():
    for name in ("same", "edited", "drafts/x"):
        plain_level(f"origin/my levels/{name}.tmx", (4, 1))
    base = commit(folder="origin")
    plain_level("origin/my levels/edited.tmx", (4, 1), 1)
    head = commit({"my levels/drafts/x.tmx": "broken"}, "origin")
    clone = shallow_clone("origin", "clone")
    event = {"github.event.pull_request.base.sha": base, "github.event.pull_request.head.sha": head}
    found, _ = run_step("base", event, clone)
    assert found == {"commit": base}
    gallery, _ = review(clone, 0, base, levels="my levels\n", exclude="**/drafts/**\n\n")
    assert sorted(statuses(gallery).values()) == ["changed", "rendered"]
    assert git("status", "--porcelain", folder=clone) == ""


def test_a_trial_merge_is_compared_with_what_it_was_merged_onto():
    stale = commit({"a": "1"}, "origin")
    git("switch", "-qc", "topic", folder="origin")
    head = commit({"b": "1"}, "origin")
    git("switch", "-q", "main", folder="origin")
    newer = commit({"a": "2"}, "origin")
    git("merge", "-q", "--no-edit", "topic", folder="origin")
    event = {
        "github.event.pull_request.base.sha": stale,
        "github.event.pull_request.head.sha": head,
    }
    clone = shallow_clone("origin", "clone")
    assert run_step("base", event, clone)[0] == {"commit": newer}
    assert open_revision(newer, clone).commit == newer
    assert git("rev-list", "--count", "HEAD", folder=clone) == "1"


@pytest.mark.parametrize("against", ["origin/main", "main", "v1", "HEAD~1", "push", "new branch"])
def test_what_a_shallow_clone_lacks_is_fetched(against):
    base = commit({"a": "1"}, "origin")
    git("tag", "-am", "One", "v1", folder="origin")
    git("switch", "-qc", "topic", folder="origin")
    commit({"a": "2"}, "origin")
    context = {
        "push": {"github.event.before": base},
        "new branch": {
            "github.event.before": "0" * 40,
            "github.event.repository.default_branch": "main",
        },
    }.get(against, {"inputs.against": against})
    clone = shallow_clone("origin", "clone")
    assert run_step("base", context, clone)[0] == {"commit": base}
    assert git("show", f"{base}:a", folder=clone) == "1"


@pytest.mark.parametrize("event", ["push", "forced push", "new branch", "pull request's head"])
def test_enough_history_is_fetched_for_the_merge_base(event):
    commit({"a": "0"}, "origin")
    fork = commit({"a": "1"}, "origin")
    ahead = commit({"a": "2"}, "origin")
    git("switch", "-qc", "topic", fork, folder="origin")
    commit({"b": "1"}, "origin")
    head = commit({"b": "2"}, "origin")
    context = {
        "push": {"github.event.before": fork},
        "forced push": {"github.event.before": ahead},
        "new branch": {"github.event.repository.default_branch": "main"},
        "pull request's head": {
            "github.event.pull_request.base.sha": ahead,
            "github.event.pull_request.head.sha": head,
        },
    }[event]
    clone = shallow_clone("origin", "clone")
    assert run_step("base", context, clone)[0] == {"commit": fork}
    assert open_revision(fork, clone).commit == fork


@pytest.mark.parametrize("against", ["mian", "--all", "a:b"])
def test_an_unknown_ref_stops_the_action(against):
    commit({"a": "1"}, "origin")
    found, log = run_step("base", {"inputs.against": against}, shallow_clone("origin", "clone"), 2)
    assert not found
    assert "::error::" in log


def test_a_failed_level_fails_the_step_and_leaves_a_gallery_to_upload(levels):
    Path("levels/$(touch expanded).tmx").write_text("broken")
    gallery, _ = review(status=1, levels="levels/a.tmx\nlevels/$(touch expanded).tmx")
    assert sorted(statuses(gallery).values()) == ["failed", "rendered"]
    assert not Path("expanded").exists()
    assert "!cancelled()" in STEPS["upload"]["if"]


def test_a_baseline_fails_what_it_lacks(levels):
    review(levels="levels/a.tmx", baseline="looks", arguments=f"{QUICK} --update")
    review(levels="levels/a.tmx", baseline="looks")
    review(status=1, levels="levels/b.tmx", baseline="looks")


def test_an_open_quote_in_the_arguments_is_refused():
    assert "No closing quotation" in review(status=1, arguments="-e 'tour")[1]


def test_the_action_installs_its_own_checkout():
    """The stand-in for Python only notes what pip was asked, and so needs no network."""
    stand_in = Path("python").absolute()
    stand_in.write_text(
        f"""#!/bin/bash
        case "$*" in
          "-m venv "*) mkdir -p "$3/bin"; cp "$0" "$3/bin/python" ;;
          *"-m pip install"*) echo "${{@: -1}}" >installed ;;
          *) shift; exec "{sys.executable}" "$@" ;;
        esac"""
    )
    stand_in.chmod(0o755)
    found, _ = run_step("install", {"steps.python.outputs.python-path": str(stand_in)})
    assert Path("installed").read_text().strip() == str(ROOT)
    assert Path(found["python"]).is_file()
    assert Path("runner temp/scrollrender-kernels", found["kernels"]).is_dir()


def test_inputs_reach_the_shell_only_as_variables_and_all_are_described():
    assert not [step for step in ACTION["runs"]["steps"] if "${{" in step.get("run", "")]
    described = re.findall(r"^\| `(.+?)`", (ROOT / "docs/github-action.md").read_text(), re.M)
    assert described == [*ACTION["inputs"], *ACTION["outputs"]]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
def test_actionlint_passes_the_action_and_the_recipe_that_uses_it():
    git("init", "-q")
    workflows = Path(".github/workflows")
    for folder in (workflows, Path("tools/scrollrender")):
        folder.mkdir(parents=True)
    shutil.copy(ROOT / "action.yml", "tools/scrollrender")
    shutil.copy(ROOT / "docs/recipes/github-review.yml", workflows)
    # actionlint reads only an action's inputs and outputs, so its steps become a workflow too.
    inputs = {name: one | {"type": "string"} for name, one in ACTION["inputs"].items()}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    steps = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}
    (workflows / "steps.yml").write_text(yaml.safe_dump(steps))
    done = subprocess.run(["actionlint"], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(("recipe", "out"), [("github", "videos"), ("gitlab", "shards/2")])
def test_a_recipe_drops_cached_reports_before_anything_can_fail(recipe, out):
    document = yaml.safe_load((ROOT / f"docs/recipes/{recipe}.yml").read_text())
    if recipe == "github":
        steps = document["jobs"]["render"]["steps"]
        first = steps[[step.get("id") for step in steps].index("cache") + 1]["run"]
    else:
        first = document["render"]["before_script"][0]
    Path(out).mkdir(parents=True)
    for name in ("report.json", "index.html", "summary.md", "junit.xml", "a.mp4"):
        Path(out, name).touch()
    subprocess.run(["sh", "-c", first], check=True)
    assert [file.name for file in Path(out).iterdir()] == ["a.mp4"]
