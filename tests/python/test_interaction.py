import math

import numpy as np
import pytest

import vergence as vr
from vergence import Control, Hand, Pose, Role

RIGHT = Role.right_hand
BALL = Pose((0.2, 1.3, -0.4))


def test_the_user_teleports_on_a_floor(session, user, step):
    moving = vr.Interaction(vr.level_floor())
    with session.drive(moving):
        user.move(RIGHT, BALL)
        step()
        user.press(RIGHT, Control.pad)
        step(2)
        line = moving.pointer(Hand.right)
        assert line.can_teleport and line.points.shape[1] == 3
        user.release(RIGHT, Control.pad)
        assert step(30).head.position[2] == pytest.approx(line.hit.point[2], abs=0.01)


def world_with(pose):
    def overlap(centre, radius):
        return vr.Contact(7, grabbable=True) if np.linalg.norm(centre - pose.position) < radius else None

    return vr.WorldQueries(overlap=overlap, pose_of=lambda thing: pose)


def test_a_thing_is_carried_and_a_slider_slides(session, user, step):
    hands = vr.Interaction(world_with(BALL), teleport=False)
    with session.drive(hands):
        for mechanism in (None, vr.Mechanism(vr.Mechanism.Kind.slider, rest=BALL, axis=(0, 1, 0))):
            hands.set_handling(7, mechanism=mechanism)
            user.move(RIGHT, BALL)
            user.release(RIGHT, Control.grip)
            step(2)
            user.press(RIGHT, Control.grip)
            step()
            assert vr.InteractionEvent.Kind.grabbed in [event.kind for event in hands.events]
            user.move(RIGHT, Pose((0.23, 1.35, -0.4)))
            step(2)
            assert hands.held(Hand.right).pose.position == pytest.approx([0.2 if mechanism else 0.23, 1.35, -0.4])
        assert hands.value(7) == pytest.approx(0.05, abs=1e-6)


def test_a_wrong_answer_from_a_query_is_raised_by_the_loop(session, user):
    user.move(RIGHT, BALL)
    driving = session.drive(vr.Interaction(vr.WorldQueries(overlap=lambda centre, radius: "ball")))
    with pytest.raises(TypeError, match="'ball'"):
        session.next_frame()
    driving.reset()


def click(user, target, update):
    hand = (0.2, 1.5, -0.1)
    way = target - hand
    pitch = math.atan2(way[1], math.hypot(way[0], way[2]))
    turn = Pose(orientation=vr.from_yaw(math.atan2(-way[0], -way[2])))
    user.move(RIGHT, Pose(hand) * turn * Pose(orientation=(math.sin(pitch / 2), 0, 0, math.cos(pitch / 2))))
    for pull in (0, 1, 0):
        user.set_controls(RIGHT, trigger=pull)
        update(15)


def test_the_menu_is_worked_saves_and_has_a_foveation_switch_only_when_asked(session, user, tmp_path):
    def update(frames):
        for _ in range(frames):
            with session.next_frame() as frame:
                menu.update(session, frame)

    menu = vr.SettingsMenu(session, file=tmp_path / "settings.json")
    menu.add(vr.MenuItem(vr.MenuItem.Kind.toggle, "sound", "Sound"))
    menu.set_open(True)
    update(2)
    click(user, menu.place_of("foveated"), update)
    assert not session.scene.options.foveated
    session.scene.set_options(foveated=True)
    click(user, menu.place_of("foveated"), update)
    assert not session.scene.options.foveated
    click(user, menu.place_of("program_page"), update)
    click(user, menu.place_of("sound"), update)
    assert menu.value("sound") == 1
    menu = None
    assert not vr.load_settings(tmp_path / "settings.json").foveated


def test_the_keyboard_types(session, user):
    keyboard, typed = vr.Keyboard(session, "keys"), []

    def update(frames):
        for _ in range(frames):
            with session.next_frame() as frame:
                typed.append(keyboard.update(frame).text)

    keyboard.set_open(True)
    update(2)
    click(user, keyboard.place_of("q"), update)
    assert "".join(typed) == "q"


def test_the_user_walks_and_drags_the_world(session, user, step):
    moving = vr.Interaction(vr.level_floor(), comfort=vr.Comfort(moving=vr.Moving.by_head), drag_world=True)
    with session.drive(moving):
        user.move(Role.left_hand, BALL)
        user.move(RIGHT, BALL)
        step()
        user.set_controls(Role.left_hand, pad=(0, 1))
        assert step(90).head.position[2] < -0.5
        user.set_controls(Role.left_hand, pad=(0, 0))
        user.press(RIGHT, Control.grip)
        before = step(60).head.position[0]
        user.move(RIGHT, Pose((0.3, 1.3, -0.4)))
        assert step(2).head.position[0] == pytest.approx(before - 0.1, abs=0.01)


def test_two_hands_scale_a_thing_and_it_snaps_into_a_place(session, user, step):
    hands = vr.Interaction(world_with(BALL), teleport=False)
    hands.set_handling(7, two_hands=vr.TwoHands.scale, places=[vr.SnapPlace(9, BALL)])

    def spread(metres, grip):
        for role, side in ((Role.left_hand, -1), (RIGHT, 1)):
            user.move(role, Pose((0.2 + side * metres, 1.3, -0.4)))
            user.set_controls(role, grip=grip)
        step()

    with session.drive(hands):
        for metres, grip in ((0.05, 0), (0.05, 1), (0.05, 1), (0.1, 1)):
            spread(metres, grip)
        assert hands.held(Hand.right).scale == pytest.approx(2, abs=0.01)
        spread(0.1, 0)
        assert 9 in [event.place for event in hands.events]
