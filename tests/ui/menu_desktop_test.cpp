#include <cstdlib>

#include <vergence/window.hpp>

#include "support/command.hpp"
#include "ui/user.hpp"

namespace test {
namespace {

using namespace vergence;
using glm::vec3;

class DesktopMenu : public Menu {
public:
    /// Runs until what `actions` told xdotool to do has had this effect.
    void after(const std::string& actions, const std::function<bool()>& has_effect) {
        ASSERT_EQ(std::system(("xdotool " + actions).c_str()), 0);
        run_until([&](const Frame& frame) {
            must(window->update(frame));
            interface(frame, keys = window->keys());
            window->set_typing(menu->typing());
            session->set_desktop_pointer(window->pointer());
            return has_effect();
        });
    }

    std::optional<Window> window;
    DesktopKeys keys;  ///< Of the last frame.
};

TEST_F(DesktopMenu, TypingInAFieldDoesNotWorkTheSimulator) {
    click("scale_rate");
    window = must(Window::for_simulator(simulator));
    window->set_typing(true);
    after("mousemove 100 50 key 2 e 1 Return", [&] { return settings().scale_rate == 20.0F; });
    EXPECT_EQ(simulator->pose(Role::head), sitting) << "E raises the head";
    after("key Escape", [&] { return !menu->is_open(); });
    after("key Prior", [&] { return settings().world_scale > 1.0F; });
    after("key Home", [&] { return settings().world_scale == 1.0F; });
}

TEST_F(DesktopMenu, ArrowsDeleteAndPasteEditAField) {
    const Process owner({"sh", "-c", R"(exec xsel --nodetach --clipboard --input <"$0")", folder.write("text", "25")});
    ASSERT_TRUE(eventually([] { return Process({"xsel", "--clipboard", "--output"}).wait().out == "25"; }));
    click("scale_rate");
    window = must(Window::for_simulator(simulator));
    window->set_typing(true);
    after("mousemove 100 50 key ctrl+v", [&] { return keys.text == "25"; });
    after("key Left", [&] { return keys.left; });
    after("key Delete", [&] { return keys.del; });
    after("key Return", [&] { return settings().scale_rate == 2.0F; });
}

TEST_F(DesktopMenu, TheMouseWorksItThroughALargeMirror) {
    window = must(Window::for_mirror(MirrorEyes::left));
    const EyeGeometry eye = simulator->headset().eyes.left;
    const vec3 seen = inverse(sitting * eye.pose) * *menu->place_of("wireframe");
    const auto [left, right, bottom, top] = eye.frustum;
    const glm::vec2 off_middle = glm::vec2(seen) / -seen.z - glm::vec2(left + right, bottom + top) / 2.0F;
    const glm::ivec2 pixel(glm::vec2(960, 540) + glm::vec2(1920, -1920) * off_middle / (right - left));

    const auto points_at_it = [&] {
        const std::optional<Ray> ray = window->pointer().ray;
        const auto hit = ray ? overlay().shape()->hit(*ray) : std::nullopt;
        return hit && close_to(hit->point, *menu->place_of("wireframe"), 0.005F);
    };
    after("search --name Vergence windowsize --sync 1920 1080 mousemove " + std::to_string(pixel.x) + ' ' +
              std::to_string(pixel.y),
          points_at_it);
    after("click 1", [&] { return settings().wireframe; });
}

}  // namespace
}  // namespace test
