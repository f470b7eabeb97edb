#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include <gmock/gmock.h>
#include <tinyxml2.h>

#include "input/profile_table.hpp"
#include "support/files.hpp"

namespace test {
namespace {

using namespace vergence;
using namespace vergence::detail::profile_table;
using enum Control;
using Element = tinyxml2::XMLElement;

/// Calls `visit` for each child of that name.
void each(const Element& parent, const char* tag, const auto& visit) {
    for (const Element* child = parent.FirstChildElement(tag); child != nullptr; child = child->NextSiblingElement(tag))
        visit(*child);
}

/// Valve's own documents give the Steam Frame's paths, which the registry does not have yet.
std::vector<std::reference_wrapper<const Row>> published_rows() {
    std::vector<std::reference_wrapper<const Row>> published(rows().begin(), rows().end());
    std::erase_if(published, [](const Row& row) { return row.path == "valve/frame_controller_valve"; });
    return published;
}

/// Khronos's xr.xml, which is the authority on paths.
class Registry : public testing::Test {
public:
    struct Component {
        std::string type;
        bool reserved = false;
    };

    struct Entry {
        std::set<std::string> users;
        std::map<std::string, Component> components;  ///< By whole path.
        std::set<std::string> brought_by;
    };

    void SetUp() override {
        const auto file = data_path("openxr/xr.xml");
        if (!file) GTEST_SKIP() << "VERGENCE_TEST_DATA is not set";
        // TinyXML-2 refuses the processing instruction that comes before the root.
        const std::string text = read_file(*file);
        tinyxml2::XMLDocument document;
        ASSERT_EQ(document.Parse(text.substr(text.find("<registry>")).c_str()), tinyxml2::XML_SUCCESS);
        const Element& root = *document.RootElement();
        each(*root.FirstChildElement("interaction_profiles"), "interaction_profile",
             [&](const Element& profile) { read_profile(profile); });
        const auto read = [&](const Element& provider) { read_provider(provider); };
        each(root, "feature", read);
        each(*root.FirstChildElement("extensions"), "extension", read);
    }

    const Entry& entry(const Row& row) const { return entries.at(std::string(row.path)); }

    std::map<std::string, Entry> entries;
    std::set<std::pair<const Entry*, std::string>> extended;  ///< Whole paths that an extension or a version adds.

private:
    Entry& entry_named_in(const Element& element, const char* attribute = "name") {
        return entries[std::string(element.Attribute(attribute))
                           .substr(std::string_view("/interaction_profiles/").size())];
    }

    void read_profile(const Element& profile) {
        Entry& entry = entry_named_in(profile);
        each(profile, "user_path", [&](const Element& user) { entry.users.emplace(user.Attribute("path")); });
        read_components(profile, entry);
    }

    static void read_components(const Element& profile, Entry& entry) {
        each(profile, "component", [&](const Element& component) {
            const char* only = component.Attribute("user_path");
            for (const std::string& user : entry.users) {
                if (only != nullptr && user != only) continue;
                entry.components[user + component.Attribute("subpath")] = {component.Attribute("type"),
                                                                           component.BoolAttribute("system")};
            }
        });
    }

    void read_provider(const Element& provider) {
        each(provider, "require", [&](const Element& requirement) {
            each(requirement, "interaction_profile", [&](const Element& profile) {
                entry_named_in(profile).brought_by.emplace(provider.Attribute("name"));
            });
            each(requirement, "extend", [&](const Element& more) {
                if (more.Attribute("interaction_profile_path") == nullptr) return;
                const Entry& entry = entry_named_in(more, "interaction_profile_path");
                Entry added{entry.users};
                read_components(more, added);
                for (const auto& component : added.components) extended.emplace(&entry, component.first);
            });
        });
    }
};

/// The type of component that suits a binding. A switch is read as a float, which OpenXR defines as 0 or 1.
std::string type_for(const Binding& binding, const Layout& layout) {
    switch (binding.signal) {
    case Signal::travel: return contains(layout.switches, binding.control) ? "BOOLEAN_INPUT" : "FLOAT_INPUT";
    case Signal::force: return "FLOAT_INPUT";
    case Signal::position: return "VECTOR2F_INPUT";
    case Signal::press:
    case Signal::touch: return "BOOLEAN_INPUT";
    case Signal::grip_pose:
    case Signal::palm_pose:
    case Signal::aim_pose: return "POSE_INPUT";
    case Signal::haptic: break;
    }
    return "VIBRATION_OUTPUT";
}

TEST_F(Registry, HasEveryPathOfEveryRowWithItsType) {
    for (const Row& row : published_rows()) {
        for (const UserPath& seat : user_paths(row.mount)) {
            for (const Binding& binding : bindings(row, seat.side)) {
                const std::string path = seat.text + binding.component;
                SCOPED_TRACE(std::string(row.path) + " " + path);
                ASSERT_TRUE(entry(row).components.contains(path));
                const Component& component = entry(row).components.at(path);
                EXPECT_EQ(component.type, "XR_ACTION_TYPE_" + type_for(binding, profile_of(row).layouts[seat.side]));
                EXPECT_EQ(component.reserved, binding.reserved);
            }
        }
    }
}

TEST_F(Registry, HasBothNamesOfThePalmPoseWhereverARowGivesIt) {
    int palms = 0;
    for (const Row& row : published_rows()) {
        for (const PalmPath name : {PalmPath::extension, PalmPath::core}) {
            for (const Binding& binding : bindings(row, Hand::left, name)) {
                if (binding.signal != Signal::palm_pose) continue;
                const std::string path = user_paths(row.mount)[0].text + binding.component;
                EXPECT_TRUE(entry(row).components.contains(path) || extended.contains({&entry(row), path}))
                    << row.path << " " << path;
                ++palms;
            }
        }
    }
    EXPECT_GE(palms, 60);
}

TEST_F(Registry, HasNoSeatSensorOrMotorThatARowLeavesOut) {
    for (const Row& row : published_rows()) {
        std::set<std::string> users;
        std::set<std::string> bound;
        for (const UserPath& seat : user_paths(row.mount)) {
            users.insert(seat.text);
            for (const Binding& binding : bindings(row, seat.side)) bound.insert(seat.text + binding.component);
        }
        EXPECT_EQ(users, entry(row).users) << row.path;
        for (const auto& [path, component] : entry(row).components) {
            const std::string part = path.substr(0, path.rfind('/') + 1);
            const bool part_is_used =
                std::ranges::any_of(bound, [&](const std::string& other) { return other.starts_with(part); });
            const bool wanted = (path.ends_with("/touch") && part_is_used) || path.ends_with("/output/haptic");
            EXPECT_TRUE(!wanted || bound.contains(path)) << row.path << " " << path;
        }
    }
}

TEST_F(Registry, AgreesOnWhatBringsEachRow) {
    for (const Row& row : published_rows()) {
        EXPECT_THAT(entry(row).brought_by, testing::Contains(row.needs)) << row.path;
        // Where there is a choice, only the extension can be used from version 1.0.
        EXPECT_TRUE(entry(row).brought_by.size() == 1 || std::string_view(row.needs) != openxr_1_1) << row.path;
    }
}

TEST_F(Registry, HasNothingForAHandThatLacksARow) {
    int for_hands = 0;
    for (const auto& [path, entry] : entries) {
        if (!std::ranges::any_of(entry.users, [](const std::string& user) { return user.starts_with("/user/hand"); }))
            continue;
        ++for_hands;
        EXPECT_NE(find_profile(path), nullptr) << path;
    }
    EXPECT_GE(for_hands, 32);
}

void expect_layout(std::string_view path, Hand hand, const Layout& expected) {
    SCOPED_TRACE(path);
    ASSERT_NE(find_profile(path), nullptr);
    const Layout& layout = find_profile(path)->layouts[hand];
    EXPECT_EQ(layout.controls, expected.controls | dpad_controls);
    EXPECT_EQ(layout.touch_sensors, expected.touch_sensors);
    EXPECT_EQ(layout.switches, expected.switches);
    EXPECT_EQ(layout.sticks, expected.sticks);
    EXPECT_TRUE(layout.haptics);
}

TEST(Profiles, TheCommonControllersHaveTheirLayouts) {
    for (const Hand hand : both_hands) {
        expect_layout("htc/vive_controller", hand,
                      {.controls = mask_of(trigger, grip, pad, button_two, start_menu),
                       .touch_sensors = mask_of(pad),
                       .switches = mask_of(grip)});
        expect_layout("valve/index_controller", hand,
                      {.controls = analog_controls | pad_controls | button_controls,
                       .touch_sensors = mask_of(trigger) | pad_controls | button_controls,
                       .sticks = mask_of(pad)});
        for (const char* path : {"oculus/touch_controller", "bytedance/pico4_controller"}) {
            expect_layout(path, hand,
                          {.controls = mask_of(trigger, grip, pad, button_one, button_two) |
                                       (hand == Hand::left ? mask_of(start_menu) : 0),
                           .touch_sensors = mask_of(trigger, pad, button_one, button_two),
                           .sticks = mask_of(pad)});
        }
        expect_layout("microsoft/motion_controller", hand,
                      {.controls = mask_of(trigger, grip, pad, pad2, button_two),
                       .touch_sensors = mask_of(pad2),
                       .switches = mask_of(grip),
                       .sticks = mask_of(pad)});
    }
}

TEST(Profiles, TheSteamFrameHasValvesPathsAndOnlyTheIndexAGripThatSensesForce) {
    const Row& frame = *std::ranges::find(rows(), "valve/frame_controller_valve", &Row::path);
    const auto presses = [&](Hand side) {
        std::vector<std::string> paths;
        for (const Binding& binding : bindings(frame, side)) {
            if (binding.signal == Signal::press) paths.push_back(binding.component);
        }
        return paths;
    };
    EXPECT_THAT(presses(Hand::left), testing::ElementsAre("/input/thumbstick/click", "/input/dpad_down/click",
                                                          "/input/dpad_left/click", "/input/view/click"));
    EXPECT_THAT(presses(Hand::right), testing::ElementsAre("/input/thumbstick/click", "/input/a/click",
                                                           "/input/b/click", "/input/menu/click"));
    for (const Profile& profile : profiles())
        EXPECT_EQ(profile.layouts.left.grip_force, profile.path == "valve/index_controller") << profile.path;
}

TEST(Profiles, EachIsFoundByItsOwnPathAndNoOther) {
    for (const Profile& profile : profiles()) EXPECT_EQ(find_profile(profile.path), &profile);
    EXPECT_EQ(find_profile("/interaction_profiles/valve/index_controller"), nullptr);
    EXPECT_EQ(find_profile(""), nullptr);
}

}  // namespace
}  // namespace test
