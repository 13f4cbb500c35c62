import re

from benchmarks.rig.servers import wait_for


def test_the_demo_serves_a_full_newsroom_and_leaves_real_data_alone(new_site, postgres, page):
    site = new_site(DATABASE_URL=postgres.new_database())
    demo = site.spawn("demo", "--port", site.port)
    wait_for(lambda: demo.poll() is not None or "GROUNDSWELL_DATA_DIR=" in site.log, "the demo", 900)
    password = re.search(r"username: editor +password: (\S+)", site.log)[1]

    page.goto(f"{site.url}/search/?q=harbour+fire")
    page.get_by_role("link", name="Harbour fire closes the north docks").first.click()
    assert page.locator("h1").inner_text() == "Harbour fire closes the north docks"

    page.goto(f"{site.url}/topics/")
    page.get_by_label("Username").fill("editor")
    page.get_by_label("Password").fill(password)
    page.keyboard.press("Enter")
    page.wait_for_url("**/topics/")
    topics = page.locator("main").inner_text().lower()
    assert "harbour" in topics
    assert "daily crossword" not in topics
    page.goto(f"{site.url}/unmet/")
    assert "kestrel academy" in page.locator("main").inner_text()

    site.stop()
    assert not site.data.exists()
    assert site.column("SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == []
    assert "Traceback" not in site.log
