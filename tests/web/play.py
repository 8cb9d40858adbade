"""Plays the web build in headless Chromium, against a server of its own.

Usage: play.py SITE PROGRAM PICTURES. PROGRAM is the desktop's, and PICTURES a folder to write to.
"""

import functools
import http.server
import json
import pathlib
import shutil
import subprocess
import sys
import threading
import time

from playwright.sync_api import sync_playwright

SITE, PROGRAM, PICTURES = (pathlib.Path(it) for it in sys.argv[1:])
SAMPLES = pathlib.Path(__file__).parent.parent / "product" / "samples"
SAVE, STUDIO = "tumbletide:saves/voyage.json", "tumbletide:saves/studio-1.json"
MOST_DOWNLOAD_BYTES = 15 << 20
# A software renderer may draw one frame a second.
PATIENCE_SECONDS = 120
SMALL, USUAL = {"width": 480, "height": 270}, {"width": 1280, "height": 720}
# In the studio, at the usual size.
ROOMS_SLIDER, SAVE_RECORD, DOWNLOAD, OPEN = (32, 140), (1053, 14), (540, 383), (887, 14)


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def stored(page, key):
    return json.loads(page.evaluate("key => localStorage.getItem(key)", key) or "null")


def until(page, is_done, deed=lambda: None):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_done():
        assert time.monotonic() < deadline, "it never happened"
        deed()
        page.wait_for_timeout(500)


def frames(page, count):
    page.evaluate("async n => { while (n--) await new Promise(requestAnimationFrame); }", count)


def click(page, point):
    page.mouse.move(*point)
    frames(page, 4)
    # A quick one, since a browser opens a file dialogue only within seconds of the press.
    page.mouse.click(*point)
    frames(page, 6)


def walks_reloads_and_continues(page):
    def walked():
        save = stored(page, SAVE)
        return save["ashore"]["progress"]["walked_metres"] if save else 0

    def walk():
        for key in "wasd":
            page.keyboard.press(key, delay=1500)

    page.goto("?mode=voyage&seed=7")
    until(page, lambda: walked() > 5, walk)
    page.reload()
    before = walked()
    assert before > 5
    page.wait_for_selector("#cover", state="hidden")
    frames(page, 10)
    assert walked() >= before, "the voyage began again"
    until(page, lambda: walked() > before + 2, walk)


def turns_a_dungeon(page):
    def turns():
        return stored(page, SAVE)["ashore"]["dungeon"]["foothold"]["turns"]

    page.goto("?mode=files")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [SAVE, (SAMPLES / "save-v2.json").read_text()])
    before = turns()
    page.goto("?mode=voyage")

    def call_turn():
        page.keyboard.press("q", delay=300)
        frames(page, 80)

    until(page, lambda: turns() > before, call_turn)
    assert page.evaluate("document.pointerLockElement?.id") == "game"


def the_studio_gives_the_desktops_island_and_takes_a_drag(page):
    page.set_viewport_size(USUAL)
    page.goto("?mode=studio&seed=gull&zone=swamp")
    until(page, lambda: stored(page, STUDIO))
    frames(page, 20)
    click(page, SAVE_RECORD)
    page.screenshot(path=PICTURES / "download.png")
    with page.expect_download() as download:
        click(page, DOWNLOAD)
    desktops = subprocess.check_output([PROGRAM, "island", "--seed", "gull", "--zone", "swamp"])
    assert json.loads(download.value.path().read_bytes()) == json.loads(desktops)

    before = stored(page, STUDIO)["draft"]
    page.mouse.move(*ROOMS_SLIDER)
    for deed in (page.mouse.down, lambda: page.mouse.move(ROOMS_SLIDER[0] + 12, ROOMS_SLIDER[1]), page.mouse.up):
        frames(page, 4)
        deed()
    until(page, lambda: stored(page, STUDIO)["draft"] != before)
    assert "base_rooms" in json.dumps(stored(page, STUDIO)["draft"])

    frames(page, 30)
    with page.expect_file_chooser() as chooser:
        click(page, OPEN)
    chooser.value.set_files({"name": "mine.toml", "mimeType": "text/plain", "buffer": b"zone = 'glacier'"})
    until(page, lambda: "glacier" in json.dumps(stored(page, STUDIO)["draft"]))
    frames(page, 20)


def full_storage_loses_nothing(page):
    sample = (SAMPLES / "save-v1.json").read_text()
    page.goto("?mode=files")
    page.evaluate(
        """([key, text]) => {
          localStorage.setItem(key, text);
          for (let size = 1 << 22, name = 0; size > 8; name++) {
            try { localStorage.setItem(name, "x".repeat(size)); } catch { size >>= 1; }
          }
        }""",
        [SAVE, sample],
    )
    page.goto("?mode=voyage")
    page.wait_for_selector("#cover", state="hidden")
    frames(page, 30)
    assert stored(page, SAVE) == json.loads(sample)


def a_bad_address_is_told_as_text(page):
    page.goto("?zone=<img src=x onerror=alert(1)>")
    until(page, lambda: "<img" in page.inner_text("#words"))
    assert page.locator("img").count() == 0


def a_browser_without_webgl2_is_told(page):
    page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    page.goto("")
    until(page, lambda: "WebGL2" in page.inner_text("#words"))


def main():
    size = sum(it.stat().st_size for it in SITE.iterdir() if it.suffix in (".bin", ".js", ".html", ".png"))
    print(f"the download is {size / (1 << 20):.2f} MiB")
    assert size <= MOST_DOWNLOAD_BYTES
    PICTURES.mkdir(parents=True, exist_ok=True)
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=SITE))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for check in (
            a_bad_address_is_told_as_text,
            a_browser_without_webgl2_is_told,
            walks_reloads_and_continues,
            turns_a_dungeon,
            the_studio_gives_the_desktops_island_and_takes_a_drag,
            full_storage_loses_nothing,
        ):
            page = browser.new_page(base_url=f"http://127.0.0.1:{server.server_port}/", viewport=SMALL)
            page.set_default_timeout(PATIENCE_SECONDS * 1000)
            errors = []
            page.on("console", lambda it: it.type == "error" and errors.append(it.text))
            page.on("pageerror", lambda it: errors.append(str(it)))
            try:
                check(page)
            finally:
                page.screenshot(path=PICTURES / f"{check.__name__}.png")
                assert not errors, errors
            page.close()
            print("passed:", check.__name__, flush=True)


main()
