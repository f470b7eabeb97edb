"""These run under scripts/with-monado."""

import os
import signal
import socket
import struct
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

import vergence as vr

COMMAND = os.environ["VERGENCE_COMMAND"]
MUJOCO_PYTHON = Path("build/conda/bin/python")

# Bytes into the remote driver's packet.
RIGHT_HAND = 256
POSITION, SQUEEZE, ACTIVE = RIGHT_HAND + 16, RIGHT_HAND + 76, RIGHT_HAND + 105


class Remote:
    def __init__(self):
        self.link = socket.create_connection(("127.0.0.1", int(os.environ["MONADO_REMOTE_PORT"])))
        self.packet = bytearray(self.link.recv(2 * 376, socket.MSG_WAITALL)[376:])
        self.packet[ACTIVE] = True

    def hold(self, position, squeeze):
        struct.pack_into("3f", self.packet, POSITION, *position)
        struct.pack_into("2f", self.packet, SQUEEZE, squeeze, squeeze)
        self.link.sendall(self.packet)


def window():
    rgb = subprocess.check_output(["import", "-window", "root", "-crop", "960x540+0+0", "-depth", "8", "rgb:-"])
    return np.frombuffer(rgb, np.uint8).reshape(540, 960, 3).astype(int)


def eventually(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_an_overlay_shows_and_a_hand_is_read():
    remote = Remote()
    remote.hold((0.1, 1.2, -0.3), 0)
    with vr.Session(graphics=vr.vulkan.Device().graphics) as session:
        screen = session.add_overlay("screen")
        screen.show(np.full((4, 4, 3), (255, 0, 255), np.uint8))

        def is_all_there():
            with session.next_frame() as frame:
                remote.hold((0.1, 1.2, -0.3), frame.index % 8 // 4)  # A grip that is closed from the start is ignored.
                return frame.right.grip == 1 and window()[270, 240].tolist() == [255, 0, 255]

        eventually(is_all_there)
    remote.hold((0.1, 1.2, -0.3), 0)
    remote.link.close()


def test_a_signal_handler_does_not_cost_the_runtime():
    alarms = []
    signal.signal(signal.SIGALRM, lambda *_: alarms.append(1))
    with vr.Session(reconnect=False) as session:
        signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
        try:
            assert all(session.next_frame() for _ in range(100)) and session.connected
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    assert len(alarms) > 10


def test_ctrl_c_ends_the_wait_for_a_frozen_runtime(start_python):
    os.kill(int(os.environ["MONADO_PID"]), signal.SIGSTOP)
    try:
        program = start_python("""
            import signal
            signal.signal(signal.SIGINT, signal.default_int_handler)
            vr.Session(open_timeout=1000)""")
        while "waiting for the VR runtime" not in (line := program.stderr.readline()):
            assert line
        program.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in program.communicate(timeout=60)[1]
    finally:
        os.kill(int(os.environ["MONADO_PID"]), signal.SIGCONT)


@pytest.mark.skipif(
    not MUJOCO_PYTHON.exists() and not os.environ.get("CI"), reason="scripts/install-conda installs MuJoCo"
)
def test_the_mujoco_arm_is_seen_and_driven_and_its_recording_gives_the_same_angles(tmp_path):
    example = [MUJOCO_PYTHON, "examples/python/mujoco_arm.py"]
    assert len(Path(example[1]).read_text().splitlines()) <= 60
    recording, events = tmp_path / "run.jsonl", tmp_path / "events.jsonl"
    remote = Remote()
    remote.hold((0.3, 1.2, -0.3), 0)
    program = subprocess.Popen(
        [COMMAND, "run", "--record", recording, "--events", events, "--", *example], stdout=subprocess.PIPE, text=True
    )

    def arm_is_in_both_eyes():
        seen = window()
        orange = (seen[..., 0] > 120) & (seen[..., 0] > 4 * seen[..., 2]) & (seen[..., 1] > 50)
        return orange[:, :480].sum() > 300 and orange[:, 480:].sum() > 300

    def wait_for_frames(count):
        wanted = recording.read_text().count("\n") + count
        eventually(lambda: recording.read_text().count("\n") >= wanted)

    try:
        eventually(arm_is_in_both_eyes)
        wait_for_frames(3)
        remote.hold((0.3, 1.2, -0.3), 1)
        eventually(lambda: '"alias": "grab", "event": "on"' in events.read_text())
        for step in range(1, 7):
            remote.hold((0.3 - 0.03 * step, 1.2 - 0.03 * step, -0.3), 1)
            wait_for_frames(2)
    finally:
        program.terminate()
    angles = program.communicate(timeout=60)[0].splitlines()[-1]
    assert program.returncode == 0 and abs(float(angles.split()[2])) > 0.1

    replay = [COMMAND, "run", "--headless", "--eye-size", "32x32", "--script", recording, "--", *example]
    assert subprocess.check_output(replay, text=True, timeout=200).splitlines()[-1] == angles
