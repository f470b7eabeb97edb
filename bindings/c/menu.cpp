#include <vergence/settings_menu.hpp>

#include "values.hpp"

namespace vergence::c {

struct SessionsMenu : SettingsMenu {
    vg_session session;
};

VERGENCE_HANDLE(vg_menu, SessionsMenu, 10);

}  // namespace vergence::c

using namespace vergence;
using namespace vergence::c;

vg_result vg_menu_create(vg_session session, const char* program, vg_menu* menu) {
    return call(__func__, [&] {
        const SettingsMenuOptions options{program != nullptr ? default_settings_file(program) : ""};
        create(menu, [&] { return SessionsMenu{must(SettingsMenu::create(*get(session), options)), session}; });
    });
}

vg_result vg_menu_destroy(vg_menu menu) {
    return call(__func__, [&] { destroy(menu); });
}

vg_result vg_menu_update(vg_menu menu, vg_frame frame, vg_menu_state* state) {
    return call(__func__, [&] {
        const auto own = get(menu);
        must(own->update(*get(own->session), *get(frame)));
        if (state != nullptr)
            write(vg_menu_state{0, own->is_open(), own->just_opened(), own->just_closed(), own->settings().wireframe},
                  state);
    });
}

vg_result vg_menu_set_open(vg_menu menu, vg_bool open) {
    return call(__func__, [&] { get(menu)->set_open(open != 0); });
}

vg_result vg_menu_add(vg_menu menu, const vg_menu_item* item) {
    return call(__func__, [&] {
        const vg_menu_item given = read(item);
        must(get(menu)->add({enumerator(given.kind, MenuItem::Kind::slider, "kind of item"), text(given.name),
                             text(given.label), given.value, given.least, given.most}));
    });
}

vg_result vg_menu_value(vg_menu menu, const char* item, float* value, vg_bool* just_changed) {
    return call(__func__, [&] {
        const auto own = get(menu);
        required(just_changed) = own->just_changed(text(item));
        return write_if(own->value(item), value, std::identity());
    });
}

vg_result vg_menu_set_hidden(vg_menu menu, const char* item, vg_bool hidden) {
    return call(__func__, [&] { must(get(menu)->set_hidden(text(item), hidden != 0)); });
}
