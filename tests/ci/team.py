"""A team's bare repository, and CI jobs that check it out as GitHub's and GitLab's runners do."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from forge import PERSONAL_TOKEN, WORKFLOW_TOKEN

ACTION = Path(__file__).resolve().parents[2] / "resources/action"
REPOSITORY = "team/compiler"


class Team:
    def __init__(self, folder, program, forge):
        self.folder, self.forge = folder, forge
        self.fetch_flags = []
        # Nothing of the real machine's CI, proxies or git settings may reach a job.
        self.environment = {
            "PATH": f"{program.parent}:{os.environ['PATH']}", "HOME": str(folder),
            **{name: value for name, value in os.environ.items() if "SAN_OPTIONS" in name},
            **{f"GIT_{role}_{field}": "Demo author 1" for role in ("AUTHOR", "COMMITTER")
               for field in ("NAME", "EMAIL")}}
        self.origin, self.work = folder / "origin.git", folder / "work"
        self.git(folder, "init", "--bare", "--initial-branch=main", self.origin)
        self.git(self.origin, "config", "uploadpack.allowAnySHA1InWant", "true")
        self.git(self.origin, "config", "uploadpack.allowFilter", "true")
        self.git(folder, "clone", self.origin, self.work)
        self.git(self.work, "checkout", "-b", "main")

    def run(self, folder, *command, **variables):
        return subprocess.run(command, cwd=folder, env={**self.environment, **variables},
                              capture_output=True, text=True)

    def git(self, folder, *arguments):
        done = self.run(folder, "git", *arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def commit(self, branch="main", start=None, pushes=True):
        if start:
            self.git(self.work, "checkout", "-B", branch, start)
        elif self.git(self.work, "branch", "--list", branch):
            self.git(self.work, "checkout", branch)
        self.git(self.work, "add", "--all")
        self.git(self.work, "commit", "--allow-empty", "-m", f"Change {os.urandom(4).hex()}")
        if pushes:
            self.git(self.work, "push", "--force", "origin", branch)
        return self.git(self.work, "rev-parse", "HEAD")

    def open_pull(self, number, branch, base="main", owner="team"):
        """Opens or updates a pull request, and returns the merge commit that GitHub would make."""
        tip = self.git(self.work, "rev-parse", branch)
        merge = self.git(self.work, "commit-tree", "-p", base, "-p", tip, "-m", "Merge",
                         tip + "^{tree}")
        self.git(self.work, "push", "--force", "origin", f"{tip}:refs/pull/{number}/head",
                 f"{merge}:refs/pull/{number}/merge")
        self.forge.pulls[number] = {
            "number": number, "title": "$(touch owned) `touch owned`", "base": {"ref": base},
            "head": {"ref": branch, "sha": tip, "label": f"{owner}:{branch}",
                     "repo": {"full_name": f"{owner}/compiler"}}}
        return merge

    def stored_runs(self):
        if not self.git(self.origin, "branch", "--list", "benchtrail-results"):
            return []
        names = self.git(self.origin, "ls-tree", "-r", "--name-only", "benchtrail-results", "runs")
        return [json.loads(self.git(self.origin, "show", f"benchtrail-results:{name}"))
                for name in names.split()]


class Job:
    """A CI job with a shallow checkout of one commit, whose benchmarks have already run.

    `milliseconds` is the latency of sdxl/unet, or None for a job that died without results.
    """

    def __init__(self, team, commit, milliseconds):
        self.team, self.commit = team, commit
        self.temp = Path(tempfile.mkdtemp(dir=team.folder))
        self.checkout = self.temp / "checkout"
        team.git(self.temp, "init", self.checkout)
        team.git(self.checkout, "remote", "add", "origin", team.origin.as_uri())
        team.git(self.checkout, "fetch", "--no-tags", "--depth=1", *team.fetch_flags, "origin",
                 commit)
        team.git(self.checkout, "checkout", "--detach", commit)
        if milliseconds is not None:
            (self.checkout / "results").mkdir()
            (self.checkout / "results/times.csv").write_text(
                f"benchmark,value,unit\nsdxl/unet,{milliseconds},ms\nsdxl/clip,10,ms\n")

    def on_github(self, name, event, ref="", **variables):
        (self.temp / "event.json").write_text(
            json.dumps({"repository": {"default_branch": "main"}, **event}))
        self.done = self.team.run(self.checkout, ACTION / "run", **{
            "GITHUB_ACTIONS": "true", "GITHUB_EVENT_NAME": name, "GITHUB_REF": ref,
            "GITHUB_EVENT_PATH": str(self.temp / "event.json"), "GITHUB_REPOSITORY": REPOSITORY,
            "GITHUB_API_URL": self.team.forge.url, "GITHUB_SERVER_URL": self.team.forge.url,
            "GITHUB_RUN_ID": "1", "GITHUB_STEP_SUMMARY": str(self.temp / "summary"),
            "GITHUB_OUTPUT": str(self.temp / "output"), "RUNNER_TEMP": str(self.temp),
            "BENCHTRAIL_TOKEN": WORKFLOW_TOKEN, "BENCHTRAIL_MATRIX": "null",
            "INPUT_RESULTS": "results", "INPUT_FAIL_ON": "regression", **variables})
        return self

    def on_gitlab(self, *arguments, **variables):
        self.done = self.team.run(
            self.checkout, "benchtrail", "ci", "results", *arguments, GITLAB_CI="true",
            CI_API_V4_URL=self.team.forge.url, CI_PROJECT_ID="5", CI_DEFAULT_BRANCH="main",
            CI_COMMIT_SHA=self.commit, GITLAB_TOKEN=PERSONAL_TOKEN, **variables)
        return self

    @property
    def log(self):
        return self.done.stdout + self.done.stderr

    @property
    def summary(self):
        return (self.temp / "summary").read_text()
