#include <stdexcept>

#include <imgui.h>

#include "ui/user.hpp"

namespace test {
namespace {

using namespace vergence;
using glm::vec3;

class OwnPanel : public User {
public:
    OwnPanel() {
        interface = [this](const Frame& frame, const DesktopKeys& keys) { must(panel->update(frame, widgets, keys)); };
        start_session();
    }

    float share(glm::length_t channel) {
        return share_of(must(simulator->screenshot(Extent{400, 400})), [&](Color color) {
            return color[channel] > 200 && color[(channel + 1) % 3] + color[(channel + 2) % 3] < 100;
        });
    }

    std::optional<Panel> panel;
    std::function<void()> widgets;
};

TEST_F(OwnPanel, RunsAProgramsWidgetsOnlyWhileOpenAndLeavesItsContextAlone) {
    ImGuiContext* own = ImGui::CreateContext();
    panel = must(Panel::create(*session, "tools", {.size = {400, 200}}));
    int calls = 0;
    int clicks = 0;
    widgets = [&] {
        ++calls;
        EXPECT_NE(ImGui::GetCurrentContext(), own);
        clicks += ImGui::Button("Go", {200, 100}) ? 1 : 0;
    };
    run(2);
    EXPECT_EQ(calls, 0);
    panel->set_open(true);
    run(2);
    aim(panel->place_of({100, 80}));
    tap(Control::trigger);
    EXPECT_EQ(clicks, 1);
    panel.reset();
    EXPECT_EQ(ImGui::GetCurrentContext(), own);
    EXPECT_FALSE(session->find_overlay("tools"));
    ImGui::DestroyContext(own);
}

TEST_F(OwnPanel, ShowsItsPicturesAndABeamFromTheHandToTheHit) {
    const PanelPictures pictures{filled({2, 1}, {255, 0, 0, 255}), filled({1, 1}, {0, 255, 0, 255}),
                                 filled({40, 40}, {0, 0, 255, 255})};
    panel = must(Panel::create(*session, "tools", {.size = {400, 200}, .pictures = pictures}));
    panel->set_open(true);
    run(2);
    EXPECT_GT(share(0), 0.0F);
    EXPECT_GT(share(1), 5 * share(0));
    EXPECT_EQ(share(2), 0.0F);

    const vec3 target = *panel->place_of({100, 120});
    aim(target);
    EXPECT_GT(share(2), 0.0F);
    const Overlay laser = session->find_overlay("vergence.laser.right").value();
    const PanelShape beam = laser.shape().value();
    EXPECT_TRUE(close_to(beam.point_at({0, 0.5F}), simulator->pose(hand).position, 1e-3F));
    EXPECT_TRUE(close_to(beam.point_at({1, 0.5F}), target, 1e-3F));
    EXPECT_TRUE(beam.hit({sitting.position, glm::normalize(beam.centre.position - sitting.position)}))
        << "it faces away";

    panel->set_open(false);
    run();
    EXPECT_EQ(share(1), 0.0F);
    EXPECT_FALSE(laser.shape());
}

TEST_F(OwnPanel, WorksAtTheLimitsOfItsOptions) {
    widgets = [] { ImGui::Button("Go"); };
    for (const PanelOptions& options :
         {PanelOptions{.size = {400, 200}, .text_size = 8}, PanelOptions{.size = {1, 1}, .text_size = 128}}) {
        panel.reset();
        panel = must(Panel::create(*session, "tools", options));
        panel->set_open(true);
        run(2);
        EXPECT_TRUE(panel->overlay().shape());
    }
}

TEST_F(OwnPanel, BadOptionsAreRefused) {
    for (const PanelOptions& bad :
         {PanelOptions{.size = {0, 10}}, PanelOptions{.text_size = 0},
          PanelOptions{.text_size = std::numeric_limits<float>::quiet_NaN()},
          PanelOptions{.pictures = {.logo = {{4, 4}, {1, 2, 3}}}}, PanelOptions{.overlay = {.width = 0}}}) {
        EXPECT_TRUE(fails_with(Panel::create(*session, "tools", bad), ErrorCode::invalid_argument));
    }
}

/// An open panel, with the program's own context current.
class OpenPanel : public OwnPanel {
public:
    OpenPanel() {
        panel = must(Panel::create(*session, "tools", {.size = {400, 200}}));
        panel->set_open(true);
    }
    ~OpenPanel() override {
        EXPECT_EQ(ImGui::GetCurrentContext(), own);
        ImGui::DestroyContext(own);
    }

    bool shows_a_button_that_works() {
        bool clicked = false;
        widgets = [&] { clicked |= ImGui::Button("Go", {200, 100}); };
        run(2);
        aim(panel->place_of({100, 80}));
        tap(Control::trigger);
        return clicked;
    }

    ImGuiContext* own = ImGui::CreateContext();
};

TEST_F(OpenPanel, MayHaveNothingInItsOwnWindowAtFirst) {
    const std::vector<std::function<void()>> firsts{nullptr, [] {},
                                                    [] {
                                                        ImGui::BeginChild("log");
                                                        ImGui::Text("a");
                                                        ImGui::EndChild();
                                                    },
                                                    [] {
                                                        ImGui::Begin("Tools");
                                                        ImGui::Text("a");
                                                        ImGui::End();
                                                    }};
    for (const auto& first : firsts) {
        panel.reset();
        panel = must(Panel::create(*session, "tools",
                                   {.size = {400, 200}, .pictures = {.background = filled({1, 1}, {0, 0, 0, 255})}}));
        panel->set_open(true);
        widgets = first;
        run(3);
        EXPECT_TRUE(panel->overlay().shape());
    }
}

TEST_F(OpenPanel, TakesTypingAndLetsGoWhenItCloses) {
    std::array<char, 16> text{};
    bool entered = false;
    widgets = [&] {
        entered |= ImGui::InputText("##name", text.data(), text.size(), ImGuiInputTextFlags_EnterReturnsTrue);
    };
    run(2);
    aim(panel->place_of({100, 60}));
    tap(Control::trigger);
    EXPECT_TRUE(panel->typing());
    run(1, {.text = "Жé%s!"});
    run(1, {.backspace = true});
    run(1, {.enter = true});
    EXPECT_TRUE(entered);
    EXPECT_STREQ(text.data(), "Жé%s");
    EXPECT_FALSE(panel->typing());

    tap(Control::trigger);
    EXPECT_TRUE(panel->typing());
    panel->set_open(false);
    EXPECT_FALSE(panel->typing());
}

TEST_F(OpenPanel, AnExceptionFromItsWidgetsReachesTheCaller) {
    const auto throws = [] {
        ImGui::PushStyleColor(ImGuiCol_Text, 0U);
        ImGui::PushID("id");
        ImGui::BeginTable("table", 2);
        ImGui::TableNextColumn();
        ImGui::BeginChild("child");
        throw std::runtime_error("from the widgets");
    };
    for (int round = 0; round < 2; ++round) {
        EXPECT_THROW(must(panel->update(next(), throws)), std::runtime_error);
        EXPECT_EQ(ImGui::GetCurrentContext(), own);
        EXPECT_TRUE(shows_a_button_that_works());
    }
}

TEST_F(OpenPanel, ItsWidgetsMayCloseMoveOrDestroyIt) {
    widgets = [&] { panel->set_open(false); };
    run();
    EXPECT_FALSE(panel->overlay().shape());

    panel->set_open(true);
    std::optional<Panel> moved;
    widgets = [&] { moved = std::move(*panel); };
    run();
    panel->set_open(true);
    EXPECT_FALSE(panel->is_open() || panel->typing() || panel->place_of({0, 0}));
    EXPECT_TRUE(fails_with(panel->update(next(), {}), ErrorCode::call_order, "moved from"));
    panel = std::move(moved);
    EXPECT_TRUE(shows_a_button_that_works());

    std::optional<Frame> frame = next();
    must(panel->update(*frame, [&] {
        EXPECT_TRUE(fails_with(panel->update(*frame, {}), ErrorCode::call_order, "own widgets"));
        frame.reset();
        panel.reset();
        ImGui::Text("still in the panel's context");
    }));
    EXPECT_FALSE(session->find_overlay("tools"));
}

}  // namespace
}  // namespace test
