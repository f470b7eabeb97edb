#include <gtest/gtest.h>
#include <windows.h>

#include "session/room.hpp"
#include "support/command.hpp"
#include "support/monado.hpp"
#include "support/pictures.hpp"

namespace test {
namespace {

using namespace vergence;

bool is_marker(Color color) { return color.r > 150 && color.g < 30 && color.b < 30; }
bool is_orange(Color color) { return color.r > 150 && color.g > 80 && color.b < 80; }

/// The example, in a small window beside Monado's.
class MonadoD3d11Viewer : public testing::Test {
public:
    void start() {
        viewer.emplace(Arguments{D3D11_VIEWER});
        ASSERT_TRUE(eventually([&] { return (window = FindWindowW(L"Bar chart", nullptr)) != nullptr; }));
        SetWindowPos(window, nullptr, 970, 0, 240, 160, SWP_NOZORDER);
    }

    Outcome quit() {
        PostMessageW(window, WM_CLOSE, 0, 0);
        return viewer->wait();
    }

    std::unique_ptr<Room> room = monado_room();
    std::optional<Process> viewer;
    HWND window = nullptr;
};

TEST_F(MonadoD3d11Viewer, HasStereoAndAHandThatSetsTheLevel) {
    start();
    constexpr float away = 0.4F;  // The marker is 0.1 m along the aim.
    room->set_connected(Hand::left, false);
    room->move(Role::right_hand, {{{0.1F, 1.6F, -away}, from_yaw(glm::radians(90.0F))}});
    const float pixels_per_metre = static_cast<float>(monado::eye_size.width) / monado::frustum().width() / away;
    EXPECT_TRUE(eventually([&] {
        const Pixels seen = room->look();
        const auto left = centroid_of(eye_of(seen, Eye::left), is_marker);
        const auto right = centroid_of(eye_of(seen, Eye::right), is_marker);
        return left && right && std::abs(left->x - right->x - 0.063F * pixels_per_metre) < 3;
    }));

    EXPECT_GT(share_of(room->look(), is_orange), 0.0F);
    room->move(Role::right_hand, {{{0, 1.6F, 0.5F}}});  // High above every bar, and out of sight.
    room->set_trigger(Hand::right, 1);
    EXPECT_TRUE(eventually([&] { return share_of(room->look(), is_orange) == 0.0F; }));
    const Outcome outcome = quit();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

}  // namespace
}  // namespace test
