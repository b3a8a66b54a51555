"""The studio, in real Chromium."""

import asyncio
import csv
import itertools
import re
import time

import httpx
from axe_playwright_python.sync_playwright import Axe
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from drivers.documents import handbook
from drivers.widget import WidgetChat, drop
from howcome.bot.channels.web.app import create_app
from howcome.service.catalogue.drafts import Drafts
from howcome.service.catalogue.library import Library
from howcome.service.state.invitations import invite, link_to
from howcome.service.state.turn_store import TurnStore

SECTIONS = (
    ("Hives", "Every hive is inspected once in 14 days."),
    ("Honey", "Honey is stored at no more than 18 degrees."),
)


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.press("Enter")


def assert_usable(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def take_test(url, link, topic, *, knows):
    code = link.partition("=")[2]
    token = httpx.post(f"{url}/api/visitors", json={"invitation": code}).json()["token"]
    text, headers = "test me on bees", {"Authorization": f"Bearer {token}"}
    for number in range(len(topic.question_by_id) + 1):
        message = {"id": str(number), "text": text}
        turn = httpx.post(f"{url}/api/messages", json=message, headers=headers, timeout=60).json()
        said = turn["messages"][-1]["text"]
        keys = [it.answer for it in topic.question_by_id.values() if it.prompt in said]
        text = keys[0] if knows and keys else "I don't know"


def test_a_handbook_goes_from_a_file_to_the_results_by_keyboard_on_a_phone(
    page, url, impatient_settings, tmp_path, request
):
    library = Library(impatient_settings.home)
    code = invite(TurnStore(impatient_settings).members, "owner")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(link_to(url, code, page="studio"))

    (tmp_path / "bees.docx").write_bytes(handbook(".docx", *SECTIONS))
    expect(page.get_by_label("Choose a file")).to_be_visible()
    drop(page, tmp_path / "bees.docx")
    expect(page.get_by_role("heading", name="Bees")).to_be_visible(timeout=120_000)
    expect(page.locator("blockquote").first).to_contain_text(SECTIONS[0][1])
    press(page, "Add a question")
    page.keyboard.type("How many queens has a <b>hive</b>?")
    page.keyboard.press("Tab")
    page.keyboard.type("1")
    press(page, "Save")
    expect(page.get_by_text("How many queens has a <b>hive</b>?")).to_be_visible()
    page.get_by_label("Containing").fill("QUEENS")
    expect(page.locator("blockquote")).to_have_text([re.compile(SECTIONS[0][1])])
    assert_usable(page)
    assert "bees" not in library.topics()

    press(page, "Publish")
    expect(page.get_by_role("status")).to_have_text("Published.", timeout=120_000)
    request.addfinalizer(lambda: library.remove("bees"))
    assert not library.sharing.is_public("bees")
    press(page, "Assign and results", "link")
    page.get_by_label("Names").fill("Ann\nBo\n=Cy")
    page.get_by_label("Pass mark").fill("75")
    press(page, "Assign")
    for name in ("Ann", "Bo", "=Cy"):
        link = page.get_by_label(f"Link for {name}").input_value()
        take_test(url, link, library.named("bees"), knows=name != "Bo")

    page.goto(link_to(url, invite(TurnStore(impatient_settings).members, "Di")))
    expect(page.get_by_text("Signed in as Di", exact=True)).to_be_visible()
    page.goto(f"{url}/studio#results/bees")  # the owner is still signed in there
    rows = page.get_by_role("table", name="People").locator("tbody tr")
    expect(rows).to_contain_text(["=Cypassed100%", "Annpassed100%", "Bofailed0%"])
    expect(page.get_by_label("Pass mark")).to_have_value("75")
    expect(page.get_by_role("row", name=re.compile("queens.*1 of 3"))).to_be_visible()
    assert_usable(page)
    with page.expect_download() as download:
        press(page, "People as CSV")
    download.value.save_as(tmp_path / "people.csv")
    cells = list(csv.reader((tmp_path / "people.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:3] for row in cells[1::2]] == [["'=Cy", "passed", "100"], ["Bo", "failed", "0"]]

    press(page, "Try the lesson", "link")
    WidgetChat(page).hear("14 days")
    expect(page.get_by_role("link", name="Studio")).to_be_visible()


def test_a_dropped_folder_is_read_with_its_subfolders_and_without_hidden_files(
    page, url, impatient_settings, tmp_path, request
):
    (tmp_path / "yard" / "more").mkdir(parents=True)
    for path, (title, text) in zip(("hives.md", "more/honey.md"), SECTIONS, strict=True):
        (tmp_path / "yard" / path).write_text(f"# {title}\n\n{text}\n")
    (tmp_path / "yard" / ".secret.md").write_text("# Secret\n\nThe key is under the mat.\n")
    request.addfinalizer(lambda: Drafts(impatient_settings.home).discard("yard"))
    page.goto(link_to(url, invite(TurnStore(impatient_settings).members, "owner"), page="studio"))
    expect(page.get_by_label("Choose a folder")).to_be_visible()

    drop(page, tmp_path / "yard")

    expect(page.locator("blockquote")).to_have_count(2, timeout=120_000)
    expect(page.locator("blockquote")).to_contain_text([text for _, text in SECTIONS])


def test_two_replicas_take_an_upload_and_its_edits_in_turns(settings):
    code = invite(TurnStore(settings).members, "owner")
    apps = [
        create_app(settings, None, TurnStore(settings), lambda: True, asyncio.Event())
        for _ in range(2)
    ]
    replicas = itertools.cycle(TestClient(app, "http://localhost") for app in apps)
    token = next(replicas).post("/api/visitors", json={"invitation": code}).json()["token"]

    def call(method, path, **options):
        headers = {"Authorization": f"Bearer {token}"}
        answer = next(replicas).request(method, f"/api/studio{path}", headers=headers, **options)
        return answer.raise_for_status().json() if answer.content else answer.raise_for_status()

    content = handbook(".docx", *SECTIONS)
    upload = f"/uploads/{call('POST', '/uploads')['id']}"
    call("PUT", f"{upload}?path=bees.docx", content=content[:999])
    call("PUT", f"{upload}?path=bees.docx&offset=999", content=content[999:])
    call("POST", f"{upload}/reading")
    while call("GET", upload)["state"] == "reading":
        time.sleep(0.1)
    assert [call("GET", upload)["state"] for _ in apps] == ["read", "read"]

    sections = [call("GET", "/topics/bees/sections") for _ in apps][-1]
    for section, text in zip(sections, ("Hives are blue.", "Honey is gold."), strict=True):
        point = section["points"][0]["name"]
        call("PUT", f"/topics/bees/points/{point}", json={"text": text, "key": True})
    call("POST", "/topics/bees/publication")

    assert [call("GET", "/topics/bees")["has_changes"] for _ in apps] == [False, False]
    facts = Library(settings.home).named("bees").facts
    assert [fact.text for fact in facts] == ["Hives are blue.", "Honey is gold."]
