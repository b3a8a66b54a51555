import os
import signal

from howcome.bot.runtime import servers as module


def test_a_server_that_was_still_dying_when_it_was_looked_at_is_started_again(
    servers, monkeypatch
):
    dying, is_ready = servers._servers[1].child, module.is_ready

    def ready_after_its_death(rasa):
        if dying.running:
            os.kill(dying._process.pid, signal.SIGKILL)
            dying._process.wait()
        return is_ready(rasa)

    monkeypatch.setattr(module, "is_ready", ready_after_its_death)

    servers.start()

    assert is_ready(servers.rasa)
