"""Plays a team's first week in CI, with synthetic results.

usage: first_week.py BENCHTRAIL [TEST...]
"""

import functools
import http.server
import json
import re
import shutil
import sys
import tarfile
import tempfile
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from forge import BYSTANDER, PERSONAL_TOKEN, Forge
from team import ACTION, Job, Team

PROGRAM = Path(sys.argv.pop(1)).resolve()


class FirstWeek(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.forge = Forge()
        self.addCleanup(self.forge.close)
        self.team = Team(Path(folder.name), PROGRAM, self.forge)

    def exits(self, job, code):
        self.assertEqual(job.done.returncode, code, job.log)
        return job

    def push(self, milliseconds=100, branch="main", commit=None, code=0, **variables):
        job = Job(self.team, commit or self.team.commit(branch), milliseconds)
        return self.exits(job.on_github("push", {}, "refs/heads/" + branch, **variables), code)

    def pull_job(self, merge, milliseconds, code, pull=None, **variables):
        event = {"pull_request": pull or self.forge.pulls[1]}
        job = Job(self.team, merge, milliseconds)
        return self.exits(job.on_github("pull_request", event, **variables), code)

    def open_pull(self, base="main", branch="feature", owner="team"):
        self.team.commit(branch, start=base, pushes=owner == "team")
        return self.team.open_pull(1, branch, base, owner)

    def push_to_pull(self):
        self.team.commit("feature")
        return self.team.open_pull(1, "feature")

    def first_line(self):
        (body,) = self.forge.bodies(1)
        return body.splitlines()[0]

    def test_the_week(self):
        job = self.push()
        self.assertNotIn("warning", job.log)
        self.assertIn("no baseline", job.summary)
        self.push(101)
        # A push to main is already merged, so even a regression is stored and the job passes.
        self.assertIn("slower", self.push(150).summary)
        self.push(100)
        self.assertEqual(len(self.team.stored_runs()), 4)

        job = self.pull_job(self.open_pull(), 100.5, 0)
        self.assertEqual(self.forge.bodies(1), [])
        self.assertIn("**No change was found in 2 models.**", job.summary)
        self.assertIn("the merge base with main", job.summary)
        self.assertNotIn("warning", job.log)

        job = self.pull_job(self.push_to_pull(), 200, 1)
        self.assertEqual(self.first_line(),
                         "**▲ `sdxl/unet` is 100.0% slower.** 1 other model did not change.")
        self.assertEqual(self.forge.bodies(1), [job.summary])
        self.assertNotIn(str(job.temp), job.summary)

        self.pull_job(self.push_to_pull(), 100, 0)
        self.assertEqual(self.first_line(), "**No change was found in 2 models.**")

        self.pull_job(self.push_to_pull(), 200, 1)
        (command,) = re.findall(r"```sh\n(.*?)```", self.forge.bodies(1)[0], re.DOTALL)
        self.assertEqual(self.team.run(self.team.work, "sh", "-c", command).returncode, 0)
        self.pull_job(self.push_to_pull(), 200, 0)
        self.assertIn("accepted", self.first_line())

        self.pull_job(self.push_to_pull(), None, 1)
        self.assertIn("produced no results", self.first_line())
        self.assertEqual(len(self.team.stored_runs()), 4)

    def test_a_dead_job_on_main_stores_nothing_and_fails(self):
        self.assertIn("no results", self.push(None, code=2).summary)
        self.assertEqual(self.team.stored_runs(), [])

    def test_the_merge_commit_is_compared_with_the_main_that_it_merged(self):
        self.push(100)
        self.team.commit("feature", start="main")
        self.push(200)
        self.pull_job(self.team.open_pull(1, "feature"), 200, 0)
        self.pull_job(self.forge.pulls[1]["head"]["sha"], 100, 0)
        self.assertEqual(self.forge.bodies(1), [])

    def test_a_backport_is_compared_with_its_release_branch(self):
        self.push(100)
        self.team.commit("release/1", start="main")
        self.push(200, "release/1")
        self.assertIn("No change", self.push(200, "release/1").summary)
        job = self.pull_job(self.open_pull("release/1"), 200, 0)
        self.assertIn("the merge base with `release/1`", job.summary)

    def test_four_pushes_at_once_are_all_stored_and_all_on_the_site(self):
        commits = [self.team.commit() for _ in range(4)]
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda one: self.push(commit=one, INPUT_SITE_BRANCH="gh-pages"), commits))
        self.assertCountEqual([run["commit"]["name"] for run in self.team.stored_runs()], commits)
        listed = self.team.git(self.team.origin, "show",
                               "gh-pages:benchtrail/benchtrail-site/commits.js")
        for commit in commits:
            self.assertIn(commit[:9], listed)

    def test_the_job_of_an_older_push_leaves_the_comment_alone(self):
        self.push()
        older, pull = self.open_pull(), self.forge.pulls[1]
        self.pull_job(self.push_to_pull(), 150, 1)
        self.assertIn("newer commit", self.pull_job(older, 300, 1, pull).log)
        self.assertIn("50.0% slower", self.first_line())

    def test_each_job_of_a_matrix_has_its_own_machine_and_comment(self):
        matrix = [json.dumps({"gpu": name}) for name in ("mi300", "mi325")]
        commit = self.team.commit()
        for values, milliseconds in zip(matrix, (100, 50)):
            self.push(milliseconds, commit=commit, BENCHTRAIL_MATRIX=values)
        merge = self.open_pull()
        for values in matrix * 2:
            self.pull_job(merge, 200, 1, BENCHTRAIL_MATRIX=values)
        self.assertEqual([body.split("**")[1] for body in self.forge.bodies(1)],
                         ["▲ `sdxl/unet` is 100.0% slower on `mi300`.",
                          "▲ `sdxl/unet` is 300.0% slower on `mi325`."])
        self.assertNotIn("No results came", "".join(self.forge.bodies(1)))

    def test_a_clean_job_leaves_the_comment_of_another_job_alone(self):
        self.push()
        merge = self.open_pull()
        self.pull_job(merge, 200, 1, GITHUB_JOB="one")
        self.pull_job(merge, 100, 0, GITHUB_JOB="other")
        self.assertIn("slower", self.first_line())

    def test_a_partial_clone_still_gets_the_stored_results(self):
        self.team.fetch_flags = ["--filter=blob:none"]
        self.push()
        self.push()
        self.pull_job(self.open_pull(), 200, 1)

    def test_a_missing_binary_does_not_keep_the_comment_from_being_written(self):
        self.push()
        job = self.pull_job(self.open_pull(), 200, 1, INPUT_RESULTS="results/*.csv",
                            INPUT_ARGUMENTS="--kernels out/a model.vmfb")
        self.assertIn("out/a model.vmfb does not exist", job.log)
        self.assertIn("slower", self.first_line())

    def test_a_stored_rerun_clears_a_spike(self):
        self.push()
        merge = self.open_pull()
        self.pull_job(merge, 160, 1, INPUT_ARGUMENTS="--store-pull-requests\n")
        self.pull_job(merge, 101, 0, INPUT_ARGUMENTS="--store-pull-requests\n")
        self.assertIn("a rerun did not repeat it", self.forge.bodies(1)[0])

    def follow_up(self, measured, code, checkout="main", conclusion="failure"):
        """Runs the workflow that comments for a fork, with the results that `measured` saved."""
        head = self.forge.pulls[1]["head"]
        job = Job(self.team, self.team.git(self.team.work, "rev-parse", checkout), None)
        if measured:
            shutil.copytree(measured.temp / "benchtrail-saved", job.temp / "benchtrail-saved/a")
        run = {"event": "pull_request", "conclusion": conclusion, "head_sha": head["sha"],
               "head_branch": head["ref"],
               "head_repository": {**head["repo"], "owner": {"login": "stranger"}}}
        job.on_github("workflow_run", {"workflow_run": run}, INPUT_FAIL_ON="")
        return self.exits(job, code)

    def test_a_fork_gets_no_token_and_its_comment_from_a_follow_up(self):
        first = self.team.commit()
        branch = "$(touch${IFS}owned)&head=x#"
        self.team.commit(branch, start="main", pushes=False)
        self.push(100, commit=first, INPUT_MACHINE="mi300")
        commit = self.team.commit()
        for machine in ("mi300", "mi325"):
            self.push(200, commit=commit, INPUT_MACHINE=machine)
        merge = self.team.open_pull(1, branch, owner="stranger")
        job = self.pull_job(merge, 300, 1, INPUT_MACHINE="mi300",
                            INPUT_ARGUMENTS="--store-pull-requests")
        self.assertEqual(self.forge.requests, [])
        self.assertIn("50.0% slower", job.summary)
        self.assertRegex((job.temp / "output").read_text(), r"^saved=benchtrail-\w+\n$")

        self.assertIn("Never check out a fork", self.follow_up(job, 2, checkout=branch).log)
        self.follow_up(job, 0, conclusion="cancelled")
        self.assertEqual(self.forge.bodies(1), [])
        self.follow_up(job, 0)
        self.assertIn("50.0% slower on `mi300`.** No results came from `mi325`.", self.first_line())
        self.follow_up(None, 0)
        self.assertIn("produced no results", self.first_line())
        self.assertEqual(len(self.team.stored_runs()), 3)
        self.assertEqual(list(self.team.folder.rglob("owned")), [])

        job = Job(self.team, merge, 100)
        job.on_github("pull_request_target", {"pull_request": self.forge.pulls[1]})
        self.assertIn("does not run on pull_request_target", self.exits(job, 2).log)

    def test_its_comment_is_found_on_a_later_page_and_never_confused_with_a_copy(self):
        self.push()
        merge = self.open_pull()
        self.forge.largest_page = 7
        for _ in range(20):
            self.forge.add_comment(1, "Look:\n<!-- benchtrail:default -->", BYSTANDER)
        for milliseconds in (150, 200):
            self.pull_job(merge, milliseconds, 1, BENCHTRAIL_TOKEN=PERSONAL_TOKEN)
        self.assertIn("100.0% slower", self.first_line())
        self.assertEqual(sum("slower" in one["body"] for one in self.forge.comments), 1)

    def test_a_refusal_of_the_api_is_named_and_leaves_the_gate_alone(self):
        self.push()
        merge = self.open_pull()
        self.forge.refusals["POST"] = [403]
        job = self.pull_job(merge, 200, 1)
        self.assertIn("`pull-requests: write`", job.log)
        self.assertIn("\n::warning::", job.done.stdout)
        self.assertIn("slower", job.summary)
        self.assertIn("401", self.pull_job(merge, 100, 0, BENCHTRAIL_TOKEN="expired").log)
        self.assertIn("no token", self.pull_job(merge, 200, 1, BENCHTRAIL_TOKEN="").log)
        self.assertEqual(self.forge.bodies(1), [])
        self.forge.refusals["GET"] = [502]
        self.pull_job(merge, 200, 1)
        self.assertIn("slower", self.first_line())

    def test_a_refused_push_is_named(self):
        commit = self.team.commit()
        hook = self.team.origin / "hooks/pre-receive"
        hook.write_text("#!/bin/sh\nexit 1\n")
        hook.chmod(0o755)
        self.assertIn("`contents: write`", self.push(commit=commit, code=3).log)

    def test_gitlab(self):
        job = Job(self.team, self.team.commit(), 100)
        self.exits(job.on_gitlab("--site", "public", CI_COMMIT_BRANCH="main",
                                 CI_JOB_NAME="bench: [mi300, rocm7]"), 0)
        self.assertTrue((job.checkout / "public/index.html").exists())
        merge = self.open_pull()
        for milliseconds in (200, 150):
            self.exits(Job(self.team, merge, milliseconds).on_gitlab(
                "--fail-on", "regression", CI_MERGE_REQUEST_IID="1",
                CI_JOB_NAME="bench: [mi300, rocm7]", CI_MERGE_REQUEST_TARGET_BRANCH_NAME="main",
                CI_MERGE_REQUEST_SOURCE_BRANCH_SHA=self.forge.pulls[1]["head"]["sha"]), 1)
        self.assertIn("50.0% slower on `mi300-rocm7`", self.first_line())

    def test_any_other_ci_says_what_it_built_with_flags(self):
        def ci(job, *flags):
            return self.team.run(job.checkout, "benchtrail", "ci", "results", *flags)

        job = Job(self.team, self.team.commit(), 100)
        self.assertIn("--branch NAME", ci(job).stderr)
        self.assertEqual(self.team.stored_runs(), [])
        self.assertEqual(ci(job, "--branch", "main").returncode, 0)
        job = Job(self.team, self.open_pull(), 200)
        done = ci(job, "--pr", "1", "--summary", "../summary", "--db", "../kept.db")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("100.0% slower", job.summary)
        kept = self.team.run(job.temp, "benchtrail", "export", "--db", "kept.db").stdout
        self.assertNotIn(job.commit, kept)
        self.assertIn("sdxl/unet", kept)

    def test_the_action_installs_the_release_of_its_own_version(self):
        folder = self.team.folder
        version = self.team.run(folder, "benchtrail", "--version").stdout.split()[1]
        release = folder / f"tools/benchtrail/releases/download/v{version}"
        release.mkdir(parents=True)
        with tarfile.open(release / f"benchtrail-{version}-linux-x86_64.tar.gz", "w:gz") as tarball:
            tarball.add(ACTION / "run", "benchtrail/bin/benchtrail")
        server = http.server.HTTPServer(("127.0.0.1", 0), functools.partial(
            http.server.SimpleHTTPRequestHandler, directory=folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        (folder / "bin").mkdir()
        for tool in ("bash", "sed", "mkdir", "curl", "tar", "gzip"):
            (folder / "bin" / tool).symlink_to(shutil.which(tool))
        done = self.team.run(
            folder, ACTION / "install", PATH=str(folder / "bin"), GITHUB_ACTION_PATH=str(ACTION),
            GITHUB_SERVER_URL=f"http://127.0.0.1:{server.server_port}", RUNNER_TEMP=str(folder),
            ACTION_REPOSITORY="tools/benchtrail", GITHUB_PATH=str(folder / "path"))
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertTrue((Path((folder / "path").read_text().strip()) / "benchtrail").is_file())


if __name__ == "__main__":
    unittest.main()
