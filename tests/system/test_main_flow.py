"""The main job, in Chromium, with nobody running anything."""

from playwright.sync_api import expect

from tests.system.browsing import another_browser, reload_until, sign_in
from tests.system.newsroom import FIRE, OTHERS, open_for_readers, slug

READERS = 9


def test_readers_make_a_topic_that_an_editor_sees_until_an_admin_raises_the_threshold(site, new_page):
    passwords = {role: site.add_user(role, role) for role in ("editor", "admin")}
    open_for_readers(site, host=f"{site.url}/elsewhere").start()  # so that the redirects stay on this machine

    for number in range(READERS):
        reader, title = new_page(user_agent=another_browser(number)), FIRE[number % 2]
        reader.goto(site.url)
        reader.locator("input[name=q]").fill("harbour fire")
        reader.get_by_role("button", name="Search").click()
        expect(reader.locator(".hits h2")).to_have_count(len(FIRE))
        reader.locator(".hits").get_by_role("link", name=title).click()
        reader.wait_for_url(f"**/{slug(title)}")
        reader.context.close()

    editor = new_page()
    sign_in(editor, f"{site.url}/topics/", "editor", passwords["editor"])
    topics = editor.locator("li.topic")
    reload_until(editor, lambda: topics.filter(has_text=f"{READERS} readers").count(), "the topic")
    (topic,) = topics.all_inner_texts()
    assert all(text in topic for text in ("harbour fire", *FIRE[:2]))
    assert not any(title in topic for title in OTHERS)
    address = topics.locator("h2 a").get_attribute("href")

    editor.goto(f"{site.url}/timeline/")
    assert editor.locator("li.lane h2 a").get_attribute("href") == address

    admin = new_page()
    sign_in(admin, f"{site.url}/admin/mining/tuning/1/change/", "admin", passwords["admin"])
    admin.get_by_label("Seed threshold").first.fill("1")
    admin.get_by_role("button", name="Save", exact=True).click()
    reload_until(editor, lambda: not editor.locator("li.lane").count(), "the topic to go")
    editor.goto(f"{site.url}/topics/")
    expect(editor.get_by_role("heading", name="Nothing stands out")).to_be_visible()
    assert "Traceback" not in site.log
