"""Shows a stereo camera on an overlay, from a thread of its own, with no renderer.

The camera here is made up. With OpenCV, `read` would be `capture.read()[1]`, which is BGR too.
"""

import threading
import time

import numpy as np
from numpy.typing import NDArray

from vergence import Overlay, OverlayEyes, PixelLayout, Session, vulkan


def read() -> NDArray[np.uint8]:
    """Both eyes side by side: a ball that swings in front of a striped wall."""
    y, x = np.mgrid[:240, :320]
    eyes = []
    for parallax in (8, -8):
        picture = np.where((x // 20 % 2 == 0)[..., None], [110, 70, 40], [150, 110, 80]).astype(np.uint8)
        picture[np.hypot(x - 160 - parallax - 80 * np.sin(time.monotonic()), y - 120) < 40] = (40, 60, 230)
        eyes.append(picture)
    return np.hstack(eyes)


def stream(screen: Overlay, done: threading.Event) -> None:
    while not done.wait(1 / 30):
        screen.show(read(), layout=PixelLayout.bgr)


with Session(name="Stereo camera", graphics=vulkan.Device().graphics) as session:
    session.scene.set_paused(True)
    screen = session.add_overlay("camera", width=1.6, eyes=OverlayEyes.side_by_side)
    screen.show(read(), layout=PixelLayout.bgr)
    done = threading.Event()
    camera = threading.Thread(target=stream, args=(screen, done))
    camera.start()
    try:
        for _ in session:
            pass
    finally:
        done.set()
        camera.join()
