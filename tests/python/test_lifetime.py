import gc
import itertools
import signal
import threading
import weakref

import pytest

import vergence as vr


def test_things_may_go_in_any_order_and_a_closed_session_raises():
    graphics = vr.vulkan.Device(runtime=vr.RuntimeKind.simulator).graphics
    for order in itertools.permutations(range(4)):
        session = vr.Session(simulator=vr.Simulator(eye_size=(8, 8)), graphics=graphics)
        things = [session, session.add_overlay("a"), session.next_frame(), (session.input, session.transitions)]
        del session
        for index in order:
            things[index] = None

    with vr.Session(simulator=vr.Simulator(), graphics=graphics) as session:
        overlay, rig = session.add_overlay("a"), session.rig
    assert list(session) == [] and rig.scale == 1
    with pytest.raises(vr.Error, match="closed"):
        overlay.set_options(width=1)


def test_cycles_through_handlers_queries_and_loads_are_collected():
    class Program:
        def __init__(self):
            self.session = vr.Session(simulator=vr.Simulator(eye_size=(32, 32)), graphics=vr.vulkan.Device().graphics)
            self.listening = self.session.on_event(self.note)
            self.driving = self.session.drive(vr.Interaction(vr.WorldQueries(cast=self.note)))
            self.session.transitions.start(vr.Load(work=self.note))
            self.session.next_frame()

        def note(self, *arguments):
            pass

    session = weakref.ref(Program().session)
    for _ in range(1000):  # The worker has the program while it runs.
        gc.collect()
        if session() is None:
            return
        threading.Event().wait(0.01)
    pytest.fail("the session is still there")


def test_a_handler_may_raise_or_close_and_a_dropped_subscription_warns(user):
    session = vr.Session(simulator=user)
    with pytest.warns(RuntimeWarning, match="keep it"):
        session.on_event(print)
    with session.on_poses(lambda devices: 1 / 0), pytest.raises(ZeroDivisionError):
        session.next_frame()
    with session.on_poses(lambda devices: session.close()):
        assert session.next_frame() is None


def test_waiting_lets_go_of_the_gil_and_other_threads_may_use_the_session(start_python):
    # With so long an interval, the other thread runs only if a wait lets it.
    program = start_python("""
        sys.setswitchinterval(1000)
        session = vr.Session(simulator=vr.Simulator(clock=vr.SimulatorClock.real_time))
        turns = []
        def other():
            for turn in range(20):
                time.sleep(0.001)
                session.input.alias(f"own{turn}")
                turns.append(session.sample(vr.Role.head, session.now))
        threading.Thread(target=other).start()
        for frame in session:
            if len(turns) == 20 or frame.index == 2000:
                break
        print(len(turns))""")
    assert program.communicate(timeout=120) == ("20\n", "")


def test_ctrl_c_ends_the_loop(start_python):
    program = start_python("""
        import signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            print(flush=True)
            for frame in session:
                pass
        except KeyboardInterrupt:
            print("stopped")""")
    program.stdout.readline()
    program.send_signal(signal.SIGINT)
    assert program.communicate(timeout=60) == ("stopped\n", "")


@pytest.mark.parametrize(
    "code",
    [
        "frames = iter(session); frame = next(frames); listening = session.on_event(print); vr.set_log_sink(print)",
        "listening = session.on_poses(lambda devices: sys.exit(0)); session.next_frame()",
        """
        def work(report):
            while report(0.1):
                time.sleep(0.001)
        user = vr.Simulator(clock=vr.SimulatorClock.real_time, eye_size=(32, 32))
        session = vr.Session(simulator=user, graphics=vr.vulkan.Device().graphics)
        session.transitions.start(vr.Load(work=work))
        session.next_frame()""",
        """
        def loop():
            while True:
                own = vr.Session(simulator=vr.Simulator())
                with own.on_poses(lambda devices: time.sleep(0.0001)):
                    own.next_frame()
        for _ in range(3):
            threading.Thread(target=loop, daemon=True).start()
        time.sleep(0.1)""",
        "held = vr.vulkan.Device().graphics; a = vr.Session(simulator=vr.Simulator(), graphics=held); a.next_frame()",
    ],
)
def test_no_exit_crashes(start_python, code):
    program = start_python(code)
    _, errors = program.communicate(timeout=60)
    assert program.returncode == 0, errors


def test_an_exit_within_a_load_ends_the_program(start_python):
    program = start_python("""
        session = vr.Session(simulator=vr.Simulator(eye_size=(16, 16)), graphics=vr.vulkan.Device().graphics)
        session.transitions.start(vr.Load(step=lambda: sys.exit(3)))
        for frame in session:
            assert frame.index < 1000""")
    _, errors = program.communicate(timeout=60)
    assert program.returncode == 3, errors
