#!/usr/bin/env python3
"""Tests the static site in headless Chromium, with no server. Usage: browser.py BENCHTRAIL"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from urllib.parse import urlencode

SKIPPED = 77  # the exit status that ctest reports as a skipped test
try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.support.wait import WebDriverWait
except ImportError:
    webdriver = None
if not webdriver or not shutil.which("chromedriver"):
    print("The site's test needs chromium, chromium-driver and python3-selenium.")
    sys.exit(1 if os.environ.get("BENCHTRAIL_REQUIRE_TOOLS") else SKIPPED)

PROGRAM = Path(sys.argv.pop(1)).resolve()
HOSTILE = "</script><img src=x onerror=alert(1)> & #?"


class SiteTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        rows = [f"<b>{i}</b>,2026-01-{i + 1:02},<i>gpu</i>,{HOSTILE},{10 + i // 14 * 5}.0{i % 2}"
                for i in range(28)]
        (cls.folder / "odd").mkdir()
        (cls.folder / "odd/r.csv").write_text(
            "commit,date,machine,benchmark,time_ms\n" + "\n".join(rows))
        for folder, command in [(".", ["demo", "--dir", "demo", "--no-window"]),
                                ("demo", ["site", "-o", "site"]),
                                ("odd", ["import", "r.csv"]), ("odd", ["site", "-o", "site"])]:
            subprocess.run([PROGRAM, *command], cwd=cls.folder / folder, check=True,
                           stdout=subprocess.DEVNULL)
        options = webdriver.ChromeOptions()
        for flag in ["--headless=new", "--no-sandbox", "--disable-dev-shm-usage",
                     "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1280,900"]:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")),
                                       options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        """No page may log an error or request anything from the network."""
        self.assertEqual([entry["message"] for entry in self.browser.get_log("browser")], [])
        events = [json.loads(entry["message"])["message"]
                  for entry in self.browser.get_log("performance")]
        urls = [event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"]
        self.assertTrue(any(url.endswith("/overview.js") for url in urls))
        self.assertEqual([url for url in urls if not url.startswith(("file:", "data:", "chrome"))],
                         [])

    def wait_for(self, condition):
        return WebDriverWait(self.browser, 30, 0.05).until(lambda _: condition())

    def text(self):
        return self.browser.execute_script("return document.body.textContent")

    def open(self, project, view, expected, **settings):
        self.browser.get("about:blank")
        self.browser.get(f"{(self.folder / project).as_uri()}/site/index.html#/{view}?"
                         + urlencode(settings))
        self.wait_for(lambda: expected in self.text())

    def follow(self, link, expected):
        self.browser.find_element("partial link text", link).click()
        self.wait_for(lambda: expected in self.text())

    def ranges(self):
        return self.browser.execute_script("return PlotStack.shown.map((p) => p.xAxisRange())")

    def test_the_overview_leads_to_an_incident_and_back(self):
        self.open("demo", "", "4 open incidents")
        self.assertIn("Synthetic data", self.text())
        self.follow("ukernel/gemm", "N ≥ 4096, bf16 only")
        self.assertEqual(len(self.ranges()), 1)
        self.browser.back()
        self.wait_for(lambda: "4 open incidents" in self.text())

    def test_a_zoom_moves_every_plot_and_has_an_address(self):
        self.open("demo", "model", "Findings", name="sdxl/unet", machine="mi300")
        whole = self.ranges()[0]
        plot = self.browser.find_element("css selector", ".plot")
        webdriver.ActionChains(self.browser).drag_and_drop_by_offset(plot, 200, 0).perform()
        self.wait_for(lambda: "from=" in self.browser.current_url)
        first, *others = self.ranges()
        self.assertLess(first[1] - first[0], (whole[1] - whole[0]) / 3)
        self.assertEqual(others, [first, first])
        self.browser.refresh()
        self.wait_for(self.ranges)
        for end in range(2):
            self.assertAlmostEqual(self.ranges()[0][end], first[end], delta=1)

    def test_names_stay_text(self):
        self.open("odd", "", HOSTILE)
        self.follow("onerror", "Suspect commits")
        self.assertEqual(self.browser.find_elements("css selector", "img, b, i"), [])
        self.open("odd", "model", "Findings", name=HOSTILE, commit="<b>3</b>")
        self.assertEqual(self.browser.find_element("tag name", "h1").text, HOSTILE)
        self.assertIn("<b>3</b>", self.browser.find_element("css selector", ".commit").text)
        self.assertEqual(self.browser.find_elements("css selector", "img, b, i"), [])

    def test_it_fits_a_phone_and_follows_the_dark_scheme(self):
        emulate = self.browser.execute_cdp_cmd
        emulate("Emulation.setDeviceMetricsOverride",
                {"width": 360, "height": 740, "deviceScaleFactor": 2, "mobile": False})
        emulate("Emulation.setEmulatedMedia",
                {"features": [{"name": "prefers-color-scheme", "value": "dark"}]})
        self.addCleanup(emulate, "Emulation.clearDeviceMetricsOverride", {})
        for view, expected in [("", "open incidents"), ("model", "Findings")]:
            self.open("demo", view, expected, name="sdxl/unet")
            self.assertLessEqual(
                self.browser.execute_script("return document.documentElement.scrollWidth"), 360)
        body = self.browser.find_element("tag name", "body")
        self.assertEqual(body.value_of_css_property("background-color"), "rgba(21, 24, 28, 1)")


unittest.main()
