"""Ends with status 0 if Purport's Wyoming port answers."""

import socket
import sys

PORT = 10300


def answers(port: int) -> bool:
    try:
        with socket.create_connection(("127.0.0.1", port), timeout=10) as link:
            link.sendall(b'{"type": "describe"}\n')
            return b'"info"' in link.makefile("rb").readline()
    except OSError:
        return False


if __name__ == "__main__":
    sys.exit(not answers(PORT))
