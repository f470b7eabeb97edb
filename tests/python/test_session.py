import sys

import numpy as np
import pytest

import vergence as vr
from vergence import Hand, Pose, Role


def test_gaze_presence_palm_and_room_are_read(user):
    with vr.Session(simulator=user, eye_gaze=True) as session:
        user.set_eye_gaze(Pose((0, 1.6, 0), vr.from_yaw(np.pi / 2)))
        user.set_user_present(False)
        user.move(Role.right_hand, Pose((0.2, 1, 0)))
        user.set_palm(Hand.right, Pose((0.2, 1.05, 0)))
        frame = session.next_frame()
        assert frame.eye_gaze.direction == pytest.approx([-1, 0, 0], abs=1e-5)
        assert frame.user_present is False
        assert frame.palm(Hand.right).position == pytest.approx([0.2, 1.05, 0])
        assert session.play_area.shape[0] == 4


def test_a_world_far_from_the_origin_is_measured_from_the_reference(session, step):
    session.rig.set_absolute_position((4e6, 0, 0.25))
    session.rig.set_reference((4e6, 0, 0))
    assert step().head.position == pytest.approx([0, 1.6, 0.25])


def test_a_missing_runtime_is_told_without_opening_a_session():
    with pytest.raises(vr.Error) as failure:
        vr.check_available(vr.RuntimeKind.openxr)
    assert failure.value.code == vr.ErrorCode.no_runtime


def test_a_headset_file_gives_the_frusta(tmp_path):
    eyes = ", ".join(f'{{"tangents": [-1, 0.5, -1, 1], "position": [{x}, 0, 0]}}' for x in (-0.03, 0.03))
    file = tmp_path / "headset.json"
    file.write_text(f'{{"version": 1, "name": "Own", "refresh_hz": 60, "eye_size": [32, 32], "eyes": [{eyes}]}}')
    user = vr.Simulator(headset=vr.load_headset(file))
    with vr.Session(simulator=user, graphics=vr.vulkan.Device().graphics) as session:
        for mode, right in ((vr.FrustumMode.device, 0.5), (vr.FrustumMode.symmetric, 1)):
            session.scene.set_options(framing=vr.Framing(mode))
            with session.next_frame() as frame:
                assert frame.views[0].frustum.right == pytest.approx(right)


def test_views_have_a_mask_a_narrow_pair_and_a_later_pose(session, user):
    session.scene.set_options(foveated=True)
    with session.next_frame() as frame:
        assert len(frame.stereo.hidden_area.left.tangents) > 0
        assert frame.narrow_stereo.views[0].narrow
        user.move(Role.head, Pose((1, 1.6, 0)))
        frame.refresh_views()
        assert frame.views[0].pose.position[0] > 0.9


def test_an_overlay_only_program_shows_its_overlay_and_gets_no_views(user):
    with vr.Session(simulator=user, graphics=vr.vulkan.Device().graphics, overlay_only=True) as session:
        overlay = session.add_overlay("a")
        overlay.show(np.full((2, 2, 3), (0, 255, 0), np.uint8))
        with session.next_frame() as frame:
            assert frame.views == []
        assert user.screenshot()[32, 32, :3].tolist() == [0, 255, 0]


def test_a_program_that_cannot_start_fails_the_hand_over(session, step):
    session.transitions.hand_over(vr.Launch(sys.executable + "-missing"), times=vr.TransitionTimes(fade_out=0))
    errors = [event.error for _ in range(300) for event in step().transition_events if event.error]
    assert errors and "-missing" in str(errors[0])
