"""Hold the right grip to move a MuJoCo arm. The controller buzzes when its tip touches something."""

from pathlib import Path

import mujoco

from vergence import Axes, Camera, Clutch, Pose, Role, Session, current_opengl_context, opengl

NEAR, FAR = 0.05, 50.0

model = mujoco.MjModel.from_xml_path(str(Path(__file__).with_name("arm.xml")))
data = mujoco.MjData(model)
scene, look, overview = mujoco.MjvScene(model, maxgeom=100), mujoco.MjvOption(), mujoco.MjvCamera()
context = mujoco.GLContext(16, 16)
context.make_current()
renderer = mujoco.MjrContext(model, mujoco.mjtFontScale.mjFONTSCALE_100)
graphics = current_opengl_context()
size = (model.vis.global_.offwidth, model.vis.global_.offheight)
picture = opengl.wrap(graphics, opengl.ProgramFramebuffer(renderer.offFBO, size))


def render(camera: Camera) -> None:
    frustum = camera.frustum
    for eye in scene.camera:
        eye.pos, eye.forward, eye.up = camera.position, camera.forward, camera.up
        eye.frustum_near, eye.frustum_far = NEAR, FAR
        eye.frustum_bottom, eye.frustum_top = NEAR * frustum.bottom, NEAR * frustum.top
        eye.frustum_center, eye.frustum_width = NEAR * (frustum.left + frustum.right) / 2, NEAR * frustum.width / 2
    mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, renderer)
    mujoco.mjr_render(mujoco.MjrRect(0, 0, *size), scene, renderer)


clutch = Clutch(Pose(data.mocap_pos[0]), longest_gap=1.0)  # A real robot would keep the default of 0.2 s.
tip, elapsed = model.geom("tip").id, 0.0
with Session(name="MuJoCo arm", graphics=graphics, draw_hands=True) as session:
    session.rig.set_convention(Axes.z_up())
    for frame in session:
        clutch.update(frame.sample(Role.right_hand), frame.rig)
        data.mocap_pos[0] = clutch.target.position
        elapsed += min(frame.delta, 0.1)
        while data.time < elapsed:
            mujoco.mj_step(model, data)
        if tip in data.contact.geom:
            session.input.vibrate(Role.right_hand, 0.03, 0.8)

        mujoco.mjv_updateScene(model, data, look, None, overview, mujoco.mjtCatBit.mjCAT_ALL, scene)
        for view in frame.views:
            render(view.camera)
            frame.copy_into(view, picture)

print("joint angles:", *(f"{angle:.6f}" for angle in data.qpos[:3]))
renderer.free()
context.free()
