"""Opens every kind of page in Chromium and clicks through it: pages.py BINARY [SCREENSHOT_DIR]."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

BINARY = Path(sys.argv[1]).resolve()
SCREENSHOTS = Path(sys.argv[2]) if len(sys.argv) > 2 else None
HOSTILE = "</script><img src=x onerror=alert(1)>"
SMALL = ["--where", "心 <= 1"]
PAGES = {
    "fight": ["fight", "characters/izayoi.txt", "characters/kasumi.txt"],
    "tournament": ["tournament", "characters", "hostile.csv"],
    "balance": ["balance", *SMALL],
    "diff": ["diff", "setsugekka", "variant.rules", *SMALL],
    "sweep": ["sweep", "斬撃.rate=0.8..1.6:0.2", *SMALL],
    "rulebook": ["rulebook"],
}


class Pages(unittest.TestCase):
    folder: Path
    browser: webdriver.Chrome

    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        (cls.folder / "hostile.csv").write_text(f"name,build\n{HOSTILE},0/9/0\n")
        commands = [[*words, "--lang", "ja", "--html", f"{name}.html"] for name, words in PAGES.items()]
        for command in [["init"], *commands]:
            subprocess.run([BINARY, *command], cwd=cls.folder, check=True, capture_output=True)
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium") or "chromium"
        flags = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync"]
        flags += ["disable-background-networking", "disable-component-update"]
        # Chromium's sandbox cannot start as root.
        flags += ["no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        for flag in flags:
            options.add_argument(f"--{flag}")
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def open(self, name: str, width: int = 1000, scheme: str = "light") -> None:
        metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
        self.browser.get((self.folder / f"{name}.html").as_uri())

    def find(self, selector: str) -> WebElement:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector: str) -> list[str]:
        return [found.text for found in self.browser.find_elements(By.CSS_SELECTOR, selector)]

    def photograph(self, name: str) -> None:
        if SCREENSHOTS:
            self.find("body").screenshot(str(SCREENSHOTS / f"{name}.png"))

    def tearDown(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])

    def test_the_replay_steps_by_button_and_by_key(self) -> None:
        self.open("fight")
        self.assertEqual(self.texts(".life"), ["9/9", "4/4"])
        self.find("#next").click()
        self.find("body").send_keys(Keys.ARROW_RIGHT)
        self.assertEqual((self.texts(".life"), self.texts(".used")), (["9/9", "3/4"], ["短刀"]))
        self.assertIn("技4÷3 = 1.33 → 1", self.find("#told").text)
        self.find("body").send_keys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_LEFT)
        self.assertEqual(self.texts(".badges"), ["＜腐毒＞1", "＜煙幕＞1"])
        self.photograph("fight-step")
        self.find("#last").click()
        self.assertIn("霞の勝利", self.find("#told").text)
        self.assertEqual(len(self.texts(".plot .c0, .plot .c1")), 4)

    def test_a_cell_opens_its_match_and_names_stay_text(self) -> None:
        self.open("tournament")
        names = [name.split(". ", 1)[1] for name in self.texts("#cross tbody th")]
        self.find("#cross tbody tr:first-child td:last-child button").click()
        log = WebDriverWait(self.browser, 10).until(lambda _: self.find("#log").text)
        self.assertTrue(HOSTILE in log and f"{names[0]}の勝利" in log, log)
        self.photograph("tournament-log")
        self.find("#close").click()
        self.assertFalse(self.find("#match").is_displayed())
        self.assertEqual(self.texts("img"), [])

    def test_the_reports_draw_their_charts(self) -> None:
        for name, charts in {"balance": 3, "diff": 1, "sweep": 1}.items():
            self.open(name)
            self.assertEqual(sum("%" in text or "○" in text or "心" in text for text in self.texts("svg")), charts)

    def test_every_page_fits_a_phone_follows_dark_mode_and_fetches_nothing(self) -> None:
        for name in PAGES:
            backgrounds = set()
            for width, scheme in [(1000, "light"), (375, "dark")]:
                self.open(name, width, scheme)
                script = self.browser.execute_script
                self.assertLessEqual(script("return document.documentElement.scrollWidth"), width, name)
                self.assertEqual(script("return performance.getEntriesByType('resource').length"), 0)
                backgrounds.add(self.find("body").value_of_css_property("background-color"))
                self.photograph(f"{name}-{scheme}")
            self.assertEqual(len(backgrounds), 2)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
