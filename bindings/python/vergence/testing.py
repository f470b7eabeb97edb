"""A pytest plugin with a simulated user, for testing a VR program with no headset."""

from collections.abc import Iterator

import pytest

from ._native import Control, Frame, Role, Session, Simulator


class SimulatedUser:
    """A simulator with a session on it. Its clock steps, so a test repeats exactly and never waits."""

    def __init__(self, simulator: Simulator, session: Session) -> None:
        self.simulator = simulator
        self.session = session

    def step(self, frames: int = 1) -> Frame:
        """Runs so many frames, and gives the last."""
        if frames < 1:
            raise ValueError("step at least one frame")
        for left in reversed(range(frames)):
            frame = self.session.next_frame()
            if frame is None:
                break
            frame.submit()
            if left == 0:
                return frame
        raise RuntimeError("the session has ended")

    def press(self, device: Role, control: Control) -> Frame:
        """Gives the frame in which the control goes down. It stays down."""
        if not self.session.input.controller(device).connected:
            self.simulator.set_connected(device, True)
            self.step()
        self.simulator.press(device, control)
        return self.step()

    def release(self, device: Role, control: Control) -> Frame:
        """Gives the frame in which the control comes up."""
        self.simulator.release(device, control)
        return self.step()


@pytest.fixture
def simulated_user() -> Iterator[SimulatedUser]:
    """A user in a session with no graphics."""
    simulator = Simulator()
    with Session(name="Test", simulator=simulator) as session:
        yield SimulatedUser(simulator, session)
