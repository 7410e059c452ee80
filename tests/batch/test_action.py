"""The GitHub Action's shell steps, run as a runner would, and the recipes."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
import yaml

from scrollrender.reports.report import new_report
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
    env |= {"RUNNER_OS": "Linux", "GITHUB_STEP_SUMMARY": Path("step summary").absolute()}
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


def tell(gallery, context=None, folder="."):
    known = {"steps.install.outputs.python": sys.executable}
    known |= {"steps.review.outputs.gallery": str(gallery)}
    return run_step("tell", known | (context or {}), folder)[1]


def broken_levels(names, message="Broken."):
    """Writes a report of failed levels, and gives its folder."""
    results = [
        {"id": name, "level": name, "status": "failed", "message": message} for name in names
    ]
    Path("report.json").write_text(json.dumps(new_report(results, [], [(1, 1)])))
    return Path.cwd()


class CommentsHandler(BaseHTTPRequestHandler):
    """Answers as GitHub's API does for the comments of pull request 7."""

    def answer(self):
        comments, status, reply = self.server.comments, 200, {}
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.headers["Authorization"] != "Bearer test":
            status = 401
        elif self.command == "GET":
            start = (int(self.path.rpartition("&page=")[2]) - 1) * 100
            reply = [one | {"id": n} for n, one in enumerate(comments, 1)][start : start + 100]
        elif self.server.refusal:
            status = self.server.refusal
        elif (self.command, self.path) == ("POST", "/repos/o/r/issues/7/comments"):
            comments.append(json.loads(content) | {"user": {"type": "Bot"}})
        else:
            number = int(self.path.removeprefix("/repos/o/r/issues/comments/"))
            comments[number - 1] |= json.loads(content)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = do_PATCH = answer


COMMENTING = {
    "inputs.comment": "true",
    "github.event.pull_request.number": "7",
    "github.token": "test",
}


@pytest.fixture
def api(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), CommentsHandler) as server:
        server.comments, server.refusal = [], None
        monkeypatch.setenv("GITHUB_API_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("GITHUB_REPOSITORY", "o/r")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_one_comment_is_kept_up_to_date_and_within_the_limit(api):
    copied = {"user": {"type": "User"}, "body": "<!-- scrollrender: level-review -->"}
    api.comments += [dict(copied) for _ in range(100)]
    tell(broken_levels(["first.tmx"]), COMMENTING)
    assert "first.tmx" in api.comments[100]["body"]
    tell(broken_levels([f"{n}.tmx" for n in range(99)], "long " * 300), COMMENTING)
    assert api.comments[:-1] == [copied] * 100
    assert "99 failed" in api.comments[100]["body"]
    assert 50_000 < len(api.comments[100]["body"]) < 65_536


@pytest.mark.parametrize("off", ["inputs.comment", "github.event.pull_request.number"])
def test_a_comment_needs_the_input_and_a_pull_request(api, off):
    tell(broken_levels(["a.tmx"]), {key: text for key, text in COMMENTING.items() if key != off})
    assert not api.comments


@pytest.mark.parametrize(("refusal", "warns"), [(403, False), (500, True)])
def test_a_refused_comment_fails_nothing(api, refusal, warns):
    api.refusal = refusal
    assert ("::warning::" in tell(broken_levels(["a.tmx"]), COMMENTING)) == warns
    assert "a.tmx" in Path("step summary").read_text()


def test_the_summary_starts_with_the_review_and_annotations_keep_text_as_text():
    gallery = broken_levels(["a,b::é%.tmx"], "100%\r\n::error::no")
    log = tell(gallery, {"steps.page.outputs.artifact-url": "https://example.com/1"})
    name = "a%2Cb%3A%3Aé%25.tmx"
    assert log == f"::error file={name},title=Failed level {name}::100%25%0D%0A::error::no\n"
    summary = Path("step summary").read_text().strip()
    assert summary.startswith("**[Open the review](https://example.com/1)**\n\n## ")


def test_the_review_is_offered_under_the_artifacts_name_even_after_a_failure():
    stand_in = Path("python").absolute()
    stand_in.write_text(
        '#!/bin/bash\n[[ $1 == -I ]] || { echo "$@"; echo page >"$6/review.html"; exit 1; }'
    )
    stand_in.chmod(0o755)
    context = {"steps.install.outputs.python": str(stand_in), "inputs.baseline": "looks"}
    found, log = run_step("review", context | {"inputs.only-changed": "false"}, status=1)
    assert "--baseline" in log
    assert "--only-changed" not in log
    assert Path(found["page"]).name == "level-review.html"
    assert Path(found["page"]).read_text() == "page\n"
    assert STEPS["page"]["with"]["archive"] is False


def test_a_switch_takes_only_true_or_false():
    assert "true or false" in run_step("review", {"inputs.comment": "yes"}, status=2)[1]


def test_a_checkout_with_another_owner_is_read(monkeypatch):
    plain_level("game/levels/a.tmx", (4, 1))
    base = commit(folder="game")
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert run_step("base", {"inputs.against": "HEAD"}, "game")[0] == {"commit": base}
    assert list(statuses(review("game", 0, base)[0]).values()) == ["cached"]
    later = subprocess.run(["git", "status"], cwd="game", capture_output=True, check=False)
    assert b"safe.directory" in later.stderr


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
    assert sorted(statuses(gallery).values()) == ["cached", "changed"]
    assert [file.name for file in Path(gallery).rglob("*.gif")] == ["edited.gif"]
    assert not Path("step summary").exists()
    (page,) = Path("runner temp").glob("review-*/level-review.html")
    assert "edited.tmx" in page.read_text()
    assert tell(gallery, folder=clone).startswith(
        "::notice file=my levels/edited.tmx,title=Changed"
    )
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
    stand_in = Path("tool/bin/python").absolute()
    stand_in.parent.mkdir(parents=True)
    stand_in.write_text(
        f"""#!/bin/bash
        [[ $LD_LIBRARY_PATH == "$PWD/tool/lib"* ]] || exit 127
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
    assert found["libraries"].split(":")[0] == str(Path("tool/lib").absolute())
    for name in ("review", "tell"):
        assert STEPS[name]["env"]["LD_LIBRARY_PATH"] == "${{ steps.install.outputs.libraries }}"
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
    for name in ("report.json", "index.html", "review.html", "summary.md", "junit.xml", "a.mp4"):
        Path(out, name).touch()
    subprocess.run(["sh", "-c", first], check=True)
    assert [file.name for file in Path(out).iterdir()] == ["a.mp4"]
