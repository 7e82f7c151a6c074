"""Runs a command behind a slow link. Usage: delay.py SECONDS GATE COMMAND...

Nothing passes in either direction while the file GATE exists.
"""
import os
import queue
import subprocess
import sys
import threading
import time

SECONDS, GATE = float(sys.argv[1]), sys.argv[2]


def take(source, chunks):
    while chunk := os.read(source, 65536):
        chunks.put((time.monotonic() + SECONDS, chunk))
    chunks.put(None)


def carry(source, sink):
    chunks = queue.Queue()
    threading.Thread(target=take, args=(source, chunks), daemon=True).start()
    for due, chunk in iter(chunks.get, None):
        time.sleep(max(due - time.monotonic(), 0))
        while os.path.exists(GATE):
            time.sleep(0.01)
        sink.write(chunk)
        sink.flush()
    sink.close()


command = subprocess.Popen(sys.argv[3:], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
assert command.stdout
threading.Thread(target=carry, args=(0, command.stdin), daemon=True).start()
carry(command.stdout.fileno(), sys.stdout.buffer)
os._exit(command.wait())
