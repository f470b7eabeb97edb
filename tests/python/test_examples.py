import os
import subprocess
import sys


def run(tmp_path, example, *options):
    script = tmp_path / "pull.jsonl"
    script.write_text('{"frame": 0, "right": {"position": [0.25, 1.5, -0.5]}}\n{"frame": 3, "right": {"trigger": 1}}\n')
    words = ["run", "--headless", "--script", script, *options, "--", sys.executable, f"examples/python/{example}.py"]
    return subprocess.check_output([os.environ["VERGENCE_COMMAND"], *words], text=True, timeout=120)


def test_triggers_prints_the_hand(tmp_path):
    assert run(tmp_path, "triggers").strip("[]\n").split() == ["0.25", "1.5", "-0.5"]


def test_the_stereo_camera_shows_its_ball_to_each_eye(tmp_path):
    run(tmp_path, "stereo_camera", "--eye-size", "100x100", "--screenshot", tmp_path / "end.png")
    rgb = subprocess.check_output(["convert", tmp_path / "end.png", "rgb:-"])
    columns = [at // 3 % 200 for at in range(0, len(rgb), 3) if rgb[at] > 200 and rgb[at + 2] < 60]
    assert sum(column < 100 for column in columns) > 30 and sum(column >= 100 for column in columns) > 30
