// Logs the right hand as CSV, with no graphics, as a teleoperation rig would read it: in a robot's axes and units,
// at times of its own choosing, and with the grip as a dead man's switch.
//
//   example_pose_log [ROWS]

#include <chrono>
#include <cstdio>
#include <cstdlib>

#include <vergence/session.hpp>

int main(int argc, char** argv) {
    using namespace std::chrono_literals;
    long rows = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 1000;

    auto session = vergence::Session::open({.name = "Pose log"});
    if (!session) {
        std::fprintf(stderr, "%s\n", session.error().message.c_str());
        return 1;
    }
    warn_if_failed(session->rig().set_convention(vergence::Axes::z_up_x_forward(), 1000));

    std::puts("seconds,x_mm,y_mm,z_mm,engaged");
    while (const auto frame = session->next_frame()) {
        // Where the hand will be when the command reaches the robot.
        const vergence::Time due = std::chrono::steady_clock::now() + 20ms;
        const auto hand = session->locate(vergence::Role::right_hand, due);
        if (!hand) continue;

        const glm::vec3 place = session->rig().to_world(hand->pose.position);
        const bool engaged = frame->right().held(vergence::Alias::grab);
        std::printf("%.4f,%.1f,%.1f,%.1f,%d\n", std::chrono::duration<double>(due.time_since_epoch()).count(), place.x,
                    place.y, place.z, engaged);
        if (--rows <= 0) break;
    }
}
