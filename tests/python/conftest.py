import subprocess
import sys
import textwrap

import pytest

import vergence as vr


@pytest.fixture
def user():
    return vr.Simulator(eye_size=(64, 64))


@pytest.fixture
def session(user):
    """With graphics, and past its first frame."""
    with vr.Session(simulator=user, graphics=vr.vulkan.Device(runtime=vr.RuntimeKind.simulator).graphics) as session:
        session.next_frame().submit()
        yield session


@pytest.fixture
def step(session):
    def run(frames=1):
        for _ in range(frames):
            with session.next_frame() as frame:
                pass
        return frame

    return run


@pytest.fixture
def start_python():
    """Starts a program of its own, which has `vr` and a simulated `session`."""

    def start(code):
        prelude = "import gc, sys, threading, time, vergence as vr\nsession = vr.Session(simulator=vr.Simulator())\n"
        return subprocess.Popen(
            [sys.executable, "-c", prelude + textwrap.dedent(code)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    return start
