"""Ports to listen on."""

import socket

from howcome.service.setup.errors import SetupError


def listen_on(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise SetupError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Change --host or --port."
        ) from error
    # asyncio leaves this off for such a socket, and each answer would wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def two_free_ports(host: str) -> tuple[int, int]:
    with listen_on(host, 0) as first, listen_on(host, 0) as second:
        return first.getsockname()[1], second.getsockname()[1]
