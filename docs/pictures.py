"""Makes the pictures of the docs with the page's own Export dialog: `make pictures`."""

from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.processes import dashboard, launch_chromium

HERE = Path(__file__).parent
# So that they look the same from any machine that has this font.
FONT = """new MutationObserver(() => document.documentElement.style.setProperty("--font", "Inter"))
    .observe(document, {childList: true})"""
EXPORTED = {
    "demo.gif": "x_mean=0.5&alpha=0.6&iterations=40&log_x=0"
    "&pins=alpha:0.05,iterations:40;alpha:1.45,iterations:40",
    "diverging.png": "data=tiny&alpha=0.385&iterations=12&panels=surface,contour",
    "race.png": "function=bowl&alpha=0.03&iterations=120&log_x=0&panels=contour,cost&pins="
    "optimizer:momentum,momentum:0.8,alpha:0.012,iterations:120,theta0:-4,theta1:2;"
    "optimizer:adam,alpha:0.3,iterations:120,theta0:-4,theta1:2",
    "himmelblau.png": "function=himmelblau&basins=1&panels=surface,contour",
}


def show(page: Page, link: str, width: int, height: int) -> None:
    page.set_viewport_size({"width": width, "height": height})
    page.goto(f"{link}&step=end")
    page.wait_for_selector("#surface .plot canvas, #surface[hidden]", state="attached")
    page.wait_for_selector(".stands-in", state="detached")


with sync_playwright() as playwright, launch_chromium(playwright) as browser, dashboard() as site:
    page = browser.new_page()
    page.add_init_script(FONT)
    show(page, f"{site}?data=iris", 1366, 768)
    page.screenshot(path=HERE / "screenshot.png")
    for name, query in EXPORTED.items():
        is_film = name.endswith(".gif")
        show(page, f"{site}?{query}", 1366, 768 if is_film else 500)
        page.click("[data-opens=export]")
        with page.expect_download() as saved:
            button = "Animated GIF" if is_film else "PNG"
            page.locator("#export").get_by_text(button, exact=True).click()
        saved.value.save_as(HERE / name)
        if not is_film:
            picture = Image.open(HERE / name)
            picture.thumbnail((900, 900))
            picture.convert("RGB").save(HERE / name, optimize=True)
