import ctypes
import os
import threading

import numpy as np
import pytest

import vergence as vr
from vergence import Pose, Role

os.environ["PYOPENGL_PLATFORM"] = "egl"
os.environ["EGL_PLATFORM"] = "surfaceless"
from OpenGL import EGL, GL  # noqa: E402

RED, GREEN, BLUE = [255, 0, 0], [0, 255, 0], [0, 0, 255]


def filled(color):
    return np.full((8, 8, len(color)), color, np.uint8)


def seen(user, row=32):
    return user.screenshot()[row, 36, :3].tolist()


@pytest.fixture
def opengl():
    display = EGL.eglGetDisplay(EGL.EGL_DEFAULT_DISPLAY)
    EGL.eglInitialize(display, None, None)
    EGL.eglBindAPI(EGL.EGL_OPENGL_API)
    context = EGL.eglCreateContext(display, ctypes.cast(None, EGL.EGLConfig), EGL.EGL_NO_CONTEXT, None)
    EGL.eglMakeCurrent(display, EGL.EGL_NO_SURFACE, EGL.EGL_NO_SURFACE, context)
    return vr.current_opengl_context()


def clear(framebuffer, color):
    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, framebuffer)
    GL.glClearColor(*np.divide(color, 255), 1)
    GL.glClear(GL.GL_COLOR_BUFFER_BIT)


@pytest.mark.parametrize("foveated", [False, True])
def test_break_and_an_exception_both_submit_what_opengl_drew(user, opengl, foveated):
    with vr.Session(simulator=user, graphics=opengl, stereo=vr.StereoOptions(samples=4, foveated=foveated)) as session:
        for frame in session:
            for view in frame.views:
                clear(view.target.framebuffer, GREEN)
            break
        assert seen(user) == GREEN and len(frame.views) == (4 if foveated else 2)
        clip = view.projection @ view.view_matrix @ [*(view.camera.position + view.camera.forward), 1]
        assert clip[3] == pytest.approx(1) and frame.stereo.culler.sees_sphere((0, 1.6, -2), 0.1)

        with pytest.raises(KeyError):
            for frame in session:
                for view in frame.views:
                    clear(view.target.framebuffer, BLUE)
                raise KeyError
        assert seen(user) == BLUE


def test_a_renderers_own_framebuffer_is_copied_and_mirrored_into(user, opengl):
    storage, framebuffer = GL.glGenRenderbuffers(1), GL.glGenFramebuffers(1)
    GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, storage)
    GL.glRenderbufferStorage(GL.GL_RENDERBUFFER, GL.GL_RGBA8, 16, 16)
    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, framebuffer)
    GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, GL.GL_COLOR_ATTACHMENT0, GL.GL_RENDERBUFFER, storage)
    own = vr.opengl.wrap(opengl, vr.opengl.ProgramFramebuffer(framebuffer, (16, 16)))
    with vr.Session(simulator=user, graphics=opengl) as session, session.next_frame() as frame:
        clear(framebuffer, [128, 64, 0])
        for view in frame.views:
            frame.copy_into(view, own)
        clear(framebuffer, BLUE)
        frame.mirror(own)
        assert list(GL.glReadPixels(8, 8, 1, 1, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE)) == [128, 64, 0, 255]
        frame.submit()
        assert seen(user) == [128, 64, 0]


def test_arrays_of_any_order_show_on_an_overlay_from_any_thread(session, user, step):
    screen = session.add_overlay("screen")
    red_over_blue = np.vstack([filled(RED), filled(BLUE)])
    for picture, layout, above in (
        (red_over_blue, None, RED),
        (red_over_blue, vr.PixelLayout.bgr, BLUE),
        (red_over_blue[::-1], None, BLUE),
        (red_over_blue[..., ::-1], None, BLUE),
        (np.asfortranarray(red_over_blue)[:, ::2], None, RED),
        (red_over_blue[..., 0], None, [255, 255, 255]),
    ):
        camera = threading.Thread(target=screen.show, args=(picture,), kwargs={"layout": layout})
        camera.start()
        camera.join()
        step()
        assert seen(user, 20) == above
    screen.set_options(projection=vr.OverlayProjection.sphere_360, eyes=vr.OverlayEyes.top_bottom)
    step()
    assert seen(user, 45) == [255, 255, 255] and screen.options.width == 3


def test_a_hand_clicks_an_overlay(session, user, step):
    button, clicks = session.add_overlay("button", mouse_input=True, mouse_scale=(100, 100)), []
    button.show(filled(RED))
    user.move(Role.right_hand, Pose((0, 1.6, 0)))
    step(3)
    with button.on_mouse(clicks.append):
        user.press(Role.right_hand, vr.Control.trigger)
        step()
    assert clicks[-1].kind is vr.MouseEvent.Kind.button_down and clicks[-1].position == pytest.approx([50, 50], abs=1)


def finish(session):
    for frame in session:
        for event in frame.transition_events:
            if event.kind is vr.TransitionEvent.Kind.finished:
                return event


def test_a_transition_runs_its_parts_and_tells_what_one_raised(session, user, step):
    done, quick = [], vr.TransitionTimes(0, 0, 0, 0, 0)
    load = vr.Load(work=lambda report: done.append(report), step=lambda: 1.0, swap=lambda: done.append("swap"))
    session.transitions.start(load, times=quick, picture=filled(RED), backdrop=vr.Backdrop(skybox=[filled(BLUE)]))
    del load
    assert finish(session).result is vr.TransitionResult.ok and done[1] == "swap" and done[0](0.5) is False

    session.transitions.start(vr.Load(blocking=lambda report: report(0.5) / 0), times=quick, show_failure_for=0)
    assert "ZeroDivisionError" in finish(session).error.message
    session.transitions.fade_to((0, 1, 0, 1), 0)
    step(2)
    assert seen(user) == GREEN


def test_layers_timing_and_passthrough(session, user, step):
    cockpit = session.add_scene(samples=1)
    session.set_adaptive_resolution(enabled=True, max_scale=0.5)
    session.set_passthrough(True)
    session.request_refresh_rate(120)
    frame = step(3)
    session.report_gpu_time(frame.index, 0.002)
    assert frame.stereo_of(cockpit).views[0].target.viewport == (32, 32) and session.info.refresh_hz == 120
    assert session.timing.recent[-1].gpu == pytest.approx(0.002) and session.passthrough
    session.remove_scene(cockpit)
    assert step().stereo_of(cockpit) is None


def test_drawn_hands_are_seen(user):
    graphics = vr.vulkan.Device(runtime=vr.RuntimeKind.simulator).graphics
    with vr.Session(simulator=user, graphics=graphics, draw_hands=True) as session:
        user.move(Role.right_hand, Pose((0, 1.6, -0.2)))
        session.set_hint(vr.Hand.right, vr.Control.trigger, "Fire")
        with session.next_frame() as frame:
            for view in frame.views:
                frame.copy_into(view, filled(GREEN))
        assert (user.screenshot()[..., 0] > 100).sum() > 50
