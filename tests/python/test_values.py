import copy
import inspect
import math

import numpy as np
import pytest

import vergence as vr
from vergence import Hand, Pose, Role


def test_vectors_come_from_any_sequence_and_fields_are_views():
    for given in ((1, 2, 3), [1.0, 2, np.float32(3)], np.array([1, 2, 3]), np.arange(1.0, 7, 0.5)[:6:2], range(1, 4)):
        assert Pose(position=given).position.tolist() == [1, 2, 3]
    pose = Pose()
    pose.position[1] = 5
    pose.position += (1, 0, 0)
    assert pose == Pose((1, 5, 0), (0, 0, 0, 1)) and pose != Pose() and pose != "pose"
    kept, other = Pose((4, 5, 6)).position, copy.copy(pose)
    other.position[0] = 9
    assert kept.tolist() == [4, 5, 6] and pose.position[0] == 1


def test_matrices_act_on_column_vectors():
    pose = Pose((1, 2, 3), vr.from_yaw(math.pi / 2))
    assert vr.to_matrix(pose) @ [0, 0, -1, 1] == pytest.approx([0, 2, 3, 1], abs=1e-6)
    assert (vr.inverse(pose) * pose).position == pytest.approx([0, 0, 0], abs=1e-6)
    clip = vr.projection(vr.Frustum(0, 1, -1, 1), vr.ClipSpace.opengl) @ [2, 0, -2, 1]
    assert clip[0] / clip[3] == pytest.approx(1)


def test_reprs_are_readable(session, step):
    assert repr(Pose((0.1, 2, 3))) == "Pose(position=(0.1, 2, 3), orientation=(0, 0, 0, 1))"
    frame = step()
    assert repr(frame).startswith("Frame(index=1, ") and "eye=Eye.left" in repr(frame.views[0])
    assert "name='Vergence simulator'" in repr(session.info)


def test_every_property_reads_and_every_class_and_function_has_a_docstring(session, user, step):
    user.move(Role.right_hand, Pose((0, 1, -1)))
    frame = step()
    seen = set()

    def visit(thing):
        for item in thing if isinstance(thing, list | vr.Pair) else ():
            visit(item)
        if type(thing).__module__ == "vergence._native" and type(thing) not in seen:
            seen.add(type(thing))
            assert repr(thing)
            for name, _ in inspect.getmembers(type(thing), lambda member: isinstance(member, property)):
                visit(getattr(thing, name))

    visit([session, frame, vr.SettingsMenu(session), vr.Interaction(vr.level_floor()), vr.Clutch(), vr.Arms()])
    assert len(seen) > 45
    for name, thing in vars(vr).items():
        if callable(thing) and not name.startswith("_"):
            assert thing.__doc__ and not thing.__doc__.endswith(("-> None", ")")), name


@pytest.mark.parametrize(
    "mistake",
    [
        lambda s: Pose(position=(1, 2)),
        lambda s: Pose(position="abc"),
        lambda s: Pose(position=np.zeros((3, 1))),
        lambda s: Pose(position=None),
        lambda s: Pose(postion=(1, 2, 3)),
        lambda s: Pose.__new__(Pose).position,
        lambda s: s.simulator.press(Hand.right, vr.Control.trigger),
        lambda s: s.simulator.press(Role.right_hand, 99),
        lambda s: s.simulator.move(Role.head, Pose((math.nan, 0, 0))),
        lambda s: s.input.vibrate(Role.right_hand, math.nan),
        lambda s: s.add_overlay("a", width=0),
        lambda s: s.add_overlay("b").set_options(widht=1),
        lambda s: s.add_overlay("c").show(np.zeros((4, 4, 3))),
        lambda s: s.add_overlay("d").show(np.zeros((4, 4, 2), np.uint8)),
        lambda s: s.add_overlay("e").show(np.zeros((0, 4), np.uint8)),
        lambda s: s.add_overlay("f").show(np.zeros((4, 4), np.uint8), layout=vr.PixelLayout.rgba),
        lambda s: s.add_overlay("g").show(None),
        lambda s: s.on_event(None),
        lambda s: s.remove_scene(None),
        lambda s: vr.Session(simulator=s),
        lambda s: vr.Simulator(eye_size=(-1, 5)),
        lambda s: vr.HandJoints(joints=[]),
    ],
)
@pytest.mark.filterwarnings("ignore:nanobind")
def test_a_mistake_is_a_type_or_value_error(session, mistake):
    with pytest.raises((TypeError, ValueError)):
        mistake(session)


def test_a_failure_has_its_code_and_names_its_cause(tmp_path):
    with pytest.raises(vr.Error, match="runtime") as failure:
        vr.Session()
    assert failure.value.code is vr.ErrorCode.no_runtime
    (tmp_path / "bad.jsonl").write_bytes(b'{"frame": 0, "\xe9": 1}\n')
    with pytest.raises(vr.Error, match="bad.jsonl:1:") as failure:
        vr.Simulator(script=tmp_path / "bad.jsonl")
    assert failure.value.code is vr.ErrorCode.bad_file


def test_limbs_keep_their_lengths():
    bent = vr.solve_two_bone((0, 0, 0), (0.5, 0, 0), (0, -1, 0), 0.3, 0.4)
    assert bent.reached and np.linalg.norm(bent.joint) == pytest.approx(0.3) and bent.joint[1] < 0
    limb = vr.Limb(middle=vr.LimbJoint((0, 1, 0)), end=vr.LimbJoint((0, 1, 0)))
    assert (
        vr.apply_two_bone(limb, vr.LimbGoal(target=Pose((1, 1, 0)), pole=(0, 0, 1))) and limb.middle.rotation[3] < 0.9
    )

    head, arms = Pose((0, 1.6, 0)), vr.Arms()
    left, right = arms.update(head, (None, vr.wrist_from_grip(Hand.right, Pose((0.2, 1.3, -0.4)))), 0.01)
    assert right.tracked and not left.tracked
    elbow = vr.estimate_elbow(Hand.right, head, right.shoulder, right.wrist, arms.size.upper_arm, arms.size.forearm)
    assert elbow == pytest.approx(arms[Hand.right].elbow, abs=0.01)
