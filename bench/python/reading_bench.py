"""A frame that reads both hands and both views. It prints the frame thread's median CPU time in µs."""

import statistics
import time

from vergence import Role, Session, vulkan

HANDS = (Role.left_hand, Role.right_hand)


def main() -> None:
    ends: list[int] = []
    read: object = None
    with Session(graphics=vulkan.Device().graphics) as session:
        for frame in session:
            for hand in HANDS:
                if motion := frame.motion(hand):
                    pose = motion.pose
                    read = pose.position, pose.orientation, frame.controller(hand).trigger
            for view in frame.views:
                read = view.view_matrix, view.projection, view.target.framebuffer
            ends.append(time.thread_time_ns())
            if len(ends) > 400:
                break
    assert read is not None
    print(f"{statistics.median(b - a for a, b in zip(ends[100:], ends[101:], strict=False)) / 1000:.1f}")


main()
