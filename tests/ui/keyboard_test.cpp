#include <array>

#include "graphics/font.hpp"
#include "ui/user.hpp"

namespace test {
namespace {

using namespace vergence;

/// A panel that is filled by two text fields.
struct Form {
    explicit Form(Session& session)
        : panel(must(Panel::create(session, "form", {.size = {240, 80}, .text_size = 16}))) {
        panel.set_open(true);
    }

    void update(const Frame& frame, const DesktopKeys& keys = {}) {
        const auto widgets = [&] {
            entered += ImGui::InputText("name", name.data(), name.size(), ImGuiInputTextFlags_EnterReturnsTrue) ? 1 : 0;
            ImGui::InputText("town", town.data(), town.size());
        };
        must(panel.update(frame, widgets, keys));
    }

    static constexpr glm::vec2 on_name{60, 25};
    Panel panel;
    std::array<char, 32> name{};
    std::array<char, 32> town{};
    int entered = 0;
};

class Typing : public User {
public:
    Typing() {
        start_session();
        form.emplace(*session);
        interface = [this](const Frame& frame, const DesktopKeys& keys) { form->update(frame, keys); };
        run(2);
    }

    void click_name() {
        aim(form->panel.place_of(Form::on_name));
        tap(Control::trigger);
        run(2);
    }

    std::optional<Form> form;
};

TEST_F(Typing, TheKeyboardOpensForATextFieldAndTypesIntoIt) {
    Keyboard& keyboard = form->panel.keyboard();
    EXPECT_FALSE(keyboard.is_open());
    click_name();
    for (const char* key : {"Shift", "Z", "o", "x", "⌫", "é€", "ë", "←", "é€", "Space", "Enter"}) {
        aim(keyboard.place_of(key), key[0] == 'o' ? Role::left_hand : hand);
        tap(Control::trigger, key[0] == 'o' ? Role::left_hand : hand);
    }
    EXPECT_STREQ(form->name.data(), "Zo ë");
    EXPECT_EQ(form->entered, 1);
    EXPECT_FALSE(keyboard.is_open());
}

TEST_F(Typing, AKeyboardThatWasMovedIsUnderItsPanelAgainWhenThatReopens) {
    const Keyboard& keyboard = form->panel.keyboard();
    click_name();
    const glm::vec3 first = keyboard.place_of("g").value();
    aim(first);
    simulator->press(hand, Control::grip);
    run();
    must(simulator->move(hand, Pose{{0.3F, 0, 0}} * simulator->pose(hand)));
    run(2);
    simulator->release(hand, Control::grip);
    EXPECT_GT(keyboard.place_of("g").value().x, first.x + 0.2F);

    run(3, {.enter = true});
    for (const bool open : {false, true}) form->panel.set_open(open), run(2);
    click_name();
    EXPECT_TRUE(close_to(keyboard.place_of("g").value(), first, 1e-3F));
}

TEST_F(Typing, TheDesktopsArrowsDeleteAndTabWork) {
    click_name();
    for (const DesktopKeys& keys : {DesktopKeys{.text = "abcd"},
                                    {.home = true},
                                    {.right = true},
                                    {.del = true},
                                    {.end = true},
                                    {.left = true, .shift = true},
                                    {.text = "!"},
                                    {.tab = true},
                                    {},
                                    {.text = "Oslo"},
                                    {.enter = true}}) {
        run(1, keys);
        run();
    }
    EXPECT_STREQ(form->name.data(), "ac!");
    EXPECT_STREQ(form->town.data(), "Oslo");
}

TEST_F(Typing, APanelHasTheLettersOfEuropeAndVietnamAndOfItsOwnFont) {
    const auto missing_from = [&](const PanelOptions& options, std::u16string_view letters) {
        Panel panel = must(Panel::create(*session, "letters", options));
        panel.set_open(true);
        int missing = 0;
        must(panel.update(next(), [&] {
            for (const char16_t letter : letters)
                missing += ImGui::GetFont()->FindGlyphNoFallback(letter) == nullptr ? 1 : 0;
        }));
        return missing;
    };
    PanelOptions options{.size = {64, 64}, .text_size = 10};
    EXPECT_EQ(missing_from(options, u"éłжλ€ưệșțəґқ→≤™"), 0);
    EXPECT_EQ(missing_from(options, u"ԱԲ"), 2);
    const auto whole = detail::built_in_font();
    options.font.assign(whole.begin(), whole.end());
    EXPECT_EQ(missing_from(options, u"ԱԲ"), 0);

    options.font.resize(whole.size() / 2);
    EXPECT_TRUE(fails_with(Panel::create(*session, "cut", options), ErrorCode::invalid_argument, "font"));
}

TEST_F(Menu, AFieldIsTypedInOnTheKeyboardAndTabGoesToTheNext) {
    click("min_scale");
    run();
    for (const char* key : {".", "5", "←", "2", "Tab", "7", "Enter"}) {
        aim(menu->keyboard().place_of(key));
        tap(Control::trigger);
    }
    EXPECT_EQ(settings().min_scale, 0.25F);
    EXPECT_EQ(settings().max_scale, 7.0F);
    EXPECT_TRUE(menu->is_open());
    EXPECT_FALSE(menu->keyboard().is_open());
}

TEST(MonadoKeyboard, TypesByLaserAndByTouch) {
    Program program(monado_room());
    program.open({.stereo = {.resolution_scale = 0.5F}});
    Form form(*program.session);
    const auto until = [&](const Program::Condition& condition) {
        program.run_until([&](const Frame& frame) { return form.update(frame), condition(frame); });
    };
    const auto aim_from = [&](glm::vec3 from) {
        program.room->move(hand, {{from}});
        until([&](const Frame& frame) { return glm::distance(frame.aim(Hand::right)->origin, from) < 1e-3F; });
    };
    const auto click = [&](glm::vec3 at) {
        aim_from(at + glm::vec3(0, 0, 0.3F));
        for (const float pull : {1.0F, 0.0F}) {
            program.room->set_trigger(Hand::right, pull);
            until([&](const Frame& frame) { return frame.right().trigger() == pull; });
        }
    };
    Keyboard& keyboard = form.panel.keyboard();
    until([&](const Frame&) { return form.panel.place_of(Form::on_name).has_value(); });
    click(*form.panel.place_of(Form::on_name));
    until([&](const Frame&) { return keyboard.place_of("h").has_value(); });
    click(*keyboard.place_of("h"));
    for (const float z : {0.03F, -0.01F, 0.03F}) aim_from(*keyboard.place_of("i") + glm::vec3(0, 0, z));
    click(*keyboard.place_of("Enter"));
    EXPECT_STREQ(form.name.data(), "hi");
}

}  // namespace
}  // namespace test
