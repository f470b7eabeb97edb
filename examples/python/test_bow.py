"""Tests a bow with no headset: pytest test_bow.py"""

import numpy as np
import pytest

from vergence import Control, Frame, Pose, Role
from vergence.testing import SimulatedUser


def shot(frame: Frame) -> float | None:
    """The program under test: how far the string was drawn, if it is let go in this frame."""
    bow, string = frame.motion(Role.left_hand), frame.motion(Role.right_hand)
    if not (bow and string and frame.right.just_released(Control.trigger)) or frame.right.cancelled(Control.trigger):
        return None
    return float(np.linalg.norm(bow.pose.position - string.pose.position))


def draw_bow(user: SimulatedUser) -> None:
    user.simulator.move(Role.left_hand, Pose((0, 1.5, -0.7)))
    user.simulator.move(Role.right_hand, Pose((0, 1.5, -0.1)))
    user.press(Role.right_hand, Control.trigger)


def test_letting_go_shoots(simulated_user: SimulatedUser) -> None:
    draw_bow(simulated_user)
    assert shot(simulated_user.release(Role.right_hand, Control.trigger)) == pytest.approx(0.6)


def test_the_system_menu_does_not_shoot(simulated_user: SimulatedUser) -> None:
    draw_bow(simulated_user)
    simulated_user.simulator.set_focus(False)
    frame = simulated_user.step()
    assert frame.right.just_released(Control.trigger)
    assert shot(frame) is None
