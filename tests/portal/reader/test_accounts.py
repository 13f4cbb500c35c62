import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User

from portal.reader.accounts import ATTEMPTS


@pytest.fixture(autouse=True)
def ines():
    return User.objects.create_user("ines", password="a long secret")


def sign_in(client, password="a long secret", name="ines", path="/login/", **meta):
    return client.post(path, {"username": name, "password": password}, **meta)


def test_signing_in_returns_to_our_own_pages_only_and_signing_out_ends_it(client):
    assert sign_in(client, path="/login/?next=/search/%3Fq%3Dfire")["Location"] == "/search/?q=fire"
    assert sign_in(client, path="/login/?next=https://elsewhere.example/")["Location"] == "/"
    assert "Sign out" in client.get("/").text
    client.post("/logout/")
    assert "Sign out" not in client.get("/").text


def test_five_wrong_passwords_lock_the_name_on_that_network_and_no_address_is_kept(client):
    for n in range(5):
        sign_in(client, "wrong", REMOTE_ADDR=f"93.184.216.{n}")
    locked = sign_in(client, REMOTE_ADDR="93.184.216.99")
    assert (locked.status_code, "Too many attempts" in locked.text) == (429, True)
    assert "93.184" not in str(list(AccessAttempt.objects.values()))
    assert sign_in(client, REMOTE_ADDR="93.185.1.1").status_code == 302


@pytest.mark.parametrize("path", ["/login/", "/admin/login/"])
def test_trying_many_names_is_throttled(client, path):
    answers = [sign_in(client, "wrong", f"name{n}", path).status_code for n in range(ATTEMPTS + 1)]
    assert answers == [200] * ATTEMPTS + [429]


def test_changing_a_password(client, ines):
    sign_in(client)
    change = {"old_password": "a long secret", "new_password1": "tide and timber", "new_password2": "tide and timber"}
    assert "Your password is changed" in client.post("/password/", change, follow=True).text
    ines.refresh_from_db()
    assert ines.check_password("tide and timber")
