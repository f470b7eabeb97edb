"""Prints where the right hand is whenever its trigger is pulled."""

from vergence import Control, Role, Session

with Session(name="Triggers") as session:
    for frame in session:
        hand = frame.motion(Role.right_hand)
        if hand and frame.right.just_pressed(Control.trigger):
            print(hand.pose.position)
            session.input.vibrate(Role.right_hand, 0.05)
