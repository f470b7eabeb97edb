// Logs a robot's target as CSV, with no graphics, as a teleoperation rig would send it: in the robot's axes and units,
// at times of its own choosing. The right hand moves it while the grip, a dead man's switch, is held.
//
//   example_pose_log [ROWS]

#include <chrono>
#include <cstdio>
#include <cstdlib>

#include <vergence/clutch.hpp>
#include <vergence/session.hpp>

int main(int argc, char** argv) {
    using namespace std::chrono_literals;
    long rows = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 1000;

    auto session = vergence::Session::open({.name = "Pose log"});
    auto clutch = vergence::Clutch::create({.position = {400, 0, 300}}, {.scale = 0.5F});
    if (!session || !clutch) {
        std::fprintf(stderr, "%s\n", (session ? clutch.error() : session.error()).message.c_str());
        return 1;
    }
    warn_if_failed(session->rig().set_convention(vergence::Axes::z_up_x_forward(), 1000));

    std::puts("seconds,x_mm,y_mm,z_mm,engaged,state");
    while (session->next_frame() && rows-- > 0) {
        // Where the hand will be when the command reaches the robot.
        const vergence::Time due = session->now() + 20ms;
        const bool engaged = clutch->update(session->sample(vergence::Role::right_hand, due), session->rig());

        const glm::vec3 target = clutch->target().position;
        std::printf("%.4f,%.1f,%.1f,%.1f,%d,%s\n", std::chrono::duration<double>(due.time_since_epoch()).count(),
                    target.x, target.y, target.z, engaged,
                    engaged ? "following" : std::string(name(clutch->last_release())).c_str());
    }
}
