import pytest


@pytest.fixture(autouse=True)
def _production(settings):
    settings.HTTPS = settings.SECURE_SSL_REDIRECT = settings.CSRF_COOKIE_SECURE = True
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    settings.ALLOWED_HOSTS = ["search.news.example", *settings.LOCAL_HOSTS]


@pytest.mark.parametrize(
    "headers", [{"host": "search.news.example"}, {"host": "localhost", "x-forwarded-proto": "http"}]
)
def test_plain_http_from_outside_is_sent_to_https(client, headers):
    response = client.get("/admin/login/?next=/", headers=headers)
    assert (response.status_code, response["Location"]) == (301, f"https://{headers['host']}/admin/login/?next=/")


def test_a_request_through_the_tls_proxy_gets_secure_cookies(client):
    response = client.get("/admin/login/", headers={"host": "search.news.example", "x-forwarded-proto": "https"})
    assert response.cookies["csrftoken"]["secure"]


def test_this_machine_can_sign_in_before_there_is_a_proxy(client):
    response = client.get("/admin/login/", headers={"host": "127.0.0.1:8000"})
    assert not response.cookies["csrftoken"]["secure"]


def test_an_unlisted_host_is_told_why(client):
    response = client.get("/admin/login/", headers={"host": "other.example"})
    assert response.status_code == 400
    assert "ALLOWED_HOSTS" in response.text


def test_a_probe_by_address_is_answered(client):
    assert client.get("/healthz", headers={"host": "web-1.example:8000"}).text == "ok\n"
