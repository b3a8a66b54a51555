"""Child processes that cannot outlive their parent."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

# The command runs beside a watcher that waits for the end of a pipe and then kills the whole
# process group. The kernel closes that pipe however the parent ends, SIGKILL included.
_TETHER = 'exec 3<&0 </dev/null; (read -r _ <&3; kill -s KILL 0) & exec "$@" 3<&-'


class Child:
    """A command in a process group of its own, with its output in a log file."""

    def __init__(
        self, command: Sequence[str | Path], *, log: Path, environment: Mapping[str, str] = {}
    ) -> None:
        self.log = log
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("ab") as output:
            self._process = subprocess.Popen(
                ["/bin/sh", "-c", _TETHER, "howcome", *command],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                cwd=log.parent,  # `python -m` imports from its folder, so never the user's
                env={**os.environ, **environment},
                process_group=0,  # not a session, across which Linux may ignore `nice`
            )

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def succeeds(self) -> bool:
        """Wait for the command to end."""
        try:
            return self._process.wait() == 0
        finally:
            self.stop()

    def stop(self) -> None:
        """Kill the command and all that it started. No child holds state that is not stored."""
        if self._process.stdin:
            self._process.stdin.close()
        self._process.wait()
