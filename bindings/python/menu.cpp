#include <vergence/settings_menu.hpp>

#include "module.hpp"

namespace vergence::python {
namespace {

namespace fs = std::filesystem;

void bind_settings(nb::module_& module) {
    RECORD(module, Settings, "What the user chooses in the menu.", world_scale, min_scale, max_scale, scale_rate,
           scene_quality, high_quality, curved, antialias, wireframe, seated, adaptive_resolution, comfort, height,
           foveated);
    module.def("default_settings_file", &default_settings_file, "program"_a = "vergence",
               "In the user's own folder for settings.");
    module.def(
        "load_settings",
        [](const fs::path& file, const Settings& defaults) {
            return without_gil([&] { return load_settings(file, defaults); });
        },
        "file"_a, "defaults"_a = Settings{}, "What the file lacks is taken from the defaults.");
    module.def("save_settings", &save_settings, "file"_a, "settings"_a,
               "The file has all of the old settings or all of the new.");
}

void bind_keyboard(nb::module_& module) {
    RECORD(module, DesktopKeys, "What the menu takes from a desktop keyboard in one frame.", escape, enter, backspace,
           home, page_up, page_down, text, left, right, up, down, end, tab, shift)
        .def_rw("delete", &DesktopKeys::del);
    nb::class_<Keyboard>(module, "Keyboard", "A keyboard in VR, worked by laser or by touch. It starts closed.")
        .def(
            "__init__",
            [](Keyboard* self, SessionObject& session, const std::string& key, const std::optional<Overlay>& under) {
                new (self) Keyboard(must(Keyboard::create(session, key, under)));
            },
            "session"_a, "key"_a, "under"_a = nb::none(), in_turn)
        .def_prop_ro("is_open", &Keyboard::is_open, in_turn)
        .def("set_open", &Keyboard::set_open, "open"_a, in_turn)
        .def(
            "update",
            [](Keyboard& self, const FrameObject& frame, const DesktopKeys& keys) { return self.update(frame, keys); },
            "frame"_a, "keys"_a = DesktopKeys{}, in_turn, "Once a frame. Gives the keys, with what was typed added.")
        .def("place_of", &Keyboard::place_of, "label"_a, in_turn, "Where a key is, in tracking space.");
}

}  // namespace

void bind_menu(nb::module_& module) {
    using Self = SettingsMenu;
    bind_settings(module);
    bind_keyboard(module);
    ENUMERATION(module, MenuPage, "A page of the menu.", display, player, program);
    RECORD(module, PanelPictures, "Each may be None.", logo, background, cursor);
    nb::class_<MenuItem> item(module, "MenuItem", "One of the program's own.");
    ENUMERATION(item, MenuItem::Kind, "How it is worked.", button, toggle, slider);
    add_fields(item, FIELDS(MenuItem, kind, name, label, value, least, most));

    nb::class_<Self>(module, "SettingsMenu", "The settings menu in VR. With no file, nothing is read or saved.")
        .def(
            "__init__",
            [](Self* self, SessionObject& session, const std::optional<fs::path>& file, const PanelPictures& pictures,
               MenuPage first_page) {
                new (self) Self(must(Self::create(session, {file.value_or(""), pictures, first_page})));
            },
            "session"_a, nb::kw_only(), "file"_a = nb::none(), "pictures"_a = PanelPictures{},
            "first_page"_a = MenuPage::display, in_turn)
        .def(
            "update",
            [](Self& self, SessionObject& session, const FrameObject& frame, const DesktopKeys& keys) {
                return self.update(session, frame, keys);
            },
            "session"_a, "frame"_a, "keys"_a = DesktopKeys{}, in_turn, "Once a frame, open or not.")
        .def_prop_ro("settings", &Self::settings, nb::rv_policy::copy, in_turn)
        .def_prop_ro("is_open", &Self::is_open, in_turn)
        .def("set_open", &Self::set_open, "open"_a, in_turn)
        .def_prop_ro("just_opened", &Self::just_opened, in_turn)
        .def_prop_ro("just_closed", &Self::just_closed, in_turn)
        .def_prop_ro("typing", &Self::typing, in_turn)
        .def_prop_ro("keyboard", &Self::keyboard)
        .def("add", &Self::add, "item"_a, in_turn, "To the program's page.")
        .def("value", &Self::value, "item"_a, in_turn)
        .def("just_changed", &Self::just_changed, "item"_a, in_turn)
        .def("set_hidden", &Self::set_hidden, "item"_a, "hidden"_a, in_turn)
        .def("place_of", &Self::place_of, "item"_a, "along"_a = 0.5F, in_turn, "Where an item is, in tracking space.");
}

}  // namespace vergence::python
