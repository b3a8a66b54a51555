import json

from typer.testing import CliRunner

from howcome.cli.app import app
from howcome.service.catalogue.sharing import Sharing


def run(home, *arguments):
    environment = {"HOWCOME_HOME": str(home), "HOWCOME_WEB_URL": "https://chat.example.org"}
    return CliRunner().invoke(app, list(map(str, arguments)), env=environment)


def test_a_person_is_invited_listed_and_revoked(tmp_path):
    invitation = json.loads(run(tmp_path, "invite", "Ann", "--json").stdout)

    assert invitation["link"] == f"https://chat.example.org/#invitation={invitation['code']}"
    assert run(tmp_path, "people").stdout == "ann  (invited)\n"
    assert run(tmp_path, "revoke", "ANN").exit_code == 0
    assert json.loads(run(tmp_path, "people", "--json").stdout) == {"people": []}
    assert "nobody called 'bo'" in run(tmp_path, "revoke", "bo").output


def test_a_topic_is_private_until_it_is_shared_and_again_once_it_is_removed(tmp_path):
    notes, home = tmp_path / "tea.md", tmp_path / "home"
    notes.write_text("# Tea\n\n- Green tea is brewed at 80 degrees.\n")
    sharing = Sharing(home, "topics")

    def is_public_after(*arguments):
        assert run(home, "topic", *arguments).exit_code == 0
        return sharing.is_public("tea")

    assert not is_public_after("add", notes)
    assert is_public_after("share", "tea", "--public")
    assert not is_public_after("share", "tea", "--private")
    assert is_public_after("add", notes, "--public")
    run(home, "topic", "remove", "tea")
    assert not is_public_after("add", notes)
