import numpy as np
import pytest

import vergence as vr
from vergence import Alias, Control, Hand, Pose, Role, SessionEvent

RIGHT = Role.right_hand


def test_a_loop_reads_input_and_its_frames_keep_their_values(user):
    heard, frames = [], []
    with vr.Session(name="Bow", simulator=user) as session, session.on_event(heard.append):
        user.move(RIGHT, Pose(position=np.array([0.2, 1.3, -0.4])))
        for frame in session:
            frames.append(frame)
            if frame.index == 1:
                user.press(RIGHT, Control.trigger)
            if frame.index == 30:
                session.request_exit()
            user.move(RIGHT, Pose((0.2, 1.3 + frame.index / 100, -0.4)))
    assert [frame.index for frame in frames] == list(range(32)) and frames[0].views == []
    assert [frame.index for frame in frames if frame.right.just_pressed(Control.trigger)] == [2]
    assert frames[11].motion(RIGHT).pose.position == pytest.approx([0.2, 1.4, -0.4])
    assert frames[11].delta == pytest.approx(1 / 90) and frames[11].motion(Role.left_hand) is None
    assert heard[-1].kind is SessionEvent.Kind.exit_requested and not session.is_open


def test_aliases_bindings_and_haptics(session, user, step, tmp_path):
    user.set_profile(RIGHT, "oculus/touch_controller")
    fire, heard = session.input.alias("fire"), []
    session.input.bind(fire, vr.AliasSource(Control.button_one))
    listening = session.input.on(fire, heard.append)
    step()
    user.press(RIGHT, Control.button_one)
    assert step().right.held(fire) and heard[0].alias is fire and session.input.name(fire) == "fire"
    listening.reset()

    (tmp_path / "keys.json").write_text('{"version": 1, "aliases": {"grab": "trigger"}}')
    session.input.load_bindings(tmp_path / "keys.json")
    step()
    user.set_controls(RIGHT, trigger=0.7)
    assert step().right.held(Alias.grab) and len(heard) == 1
    session.input.vibrate(RIGHT, [vr.Vibration(0.1, 0.5)])
    assert user.vibration(RIGHT).amplitude == 0.5
    assert step().right.profile.layouts[Hand.right].haptics and vr.find_profile("none") is None


def test_a_bare_hand_and_a_tracker_are_devices(user, step):
    user.move(Role.waist, Pose((0, 1, 0)))
    user.set_joints(Hand.left, vr.posed_hand(Hand.left, Pose((-0.2, 1.3, -0.4)), step().left))
    frame = step(2)
    assert frame.left.profile.kind is vr.ProfileKind.bare_hand and frame.joints(Hand.left).positions.shape == (26, 3)
    assert vr.find_device(frame.devices, Role.waist).kind is vr.DeviceClass.tracker
    assert frame.hand_mesh.indices.max() < len(frame.hand_mesh.positions)


def test_the_rig_and_the_tracking_space_place_the_user(session, step):
    session.rig.set_convention(vr.Axes.z_up(), 100)
    session.rig.move((0, 50, 0))
    assert step().head.position == pytest.approx([0, 50, 160])
    session.set_space(vr.TrackingSpace.seated)
    assert step().head.position == pytest.approx([0, 50, 0]) and session.floor_height == pytest.approx(-1.6)
    assert session.locate(Role.head, session.now).pose.position == pytest.approx([0, 0, 0])


def test_a_recording_plays_back_and_a_lost_runtime_returns(session, user, step, tmp_path):
    session.start_recording(tmp_path / "run.jsonl")
    user.move(RIGHT, Pose((0.1, 1, -1)))
    step(3)
    session.stop_recording()
    replay = vr.Simulator(script=tmp_path / "run.jsonl")
    assert replay.last_script_frame == 2
    assert vr.Session(simulator=replay).next_frame().motion(RIGHT).pose == Pose((0.1, 1, -1))

    said = []
    vr.set_log_sink(lambda level, message: said.append(level))
    user.set_running(False)
    assert SessionEvent.Kind.runtime_lost in [event.kind for event in step().events] and not session.connected
    vr.set_log_sink(None)
    user.set_running(True)
    assert step(3).views and said == [vr.LogLevel.warning]


def test_a_clutch_follows_and_lets_go_at_a_jump(user, step):
    clutch = vr.Clutch(Pose((1, 1, 1)), scale=2)
    for height, closed in ((1.0, 0), (1.0, 1), (1.03, 1), (2.03, 1)):
        user.move(RIGHT, Pose((0, height, 0)))
        user.set_controls(RIGHT, grip=closed)
        clutch.update(step().sample(RIGHT))
    assert clutch.target.position == pytest.approx([1, 1.06, 1]) and clutch.last_release is vr.ClutchRelease.jumped
