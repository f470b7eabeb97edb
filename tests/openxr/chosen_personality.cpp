#include <cstdlib>
#include <map>
#include <string_view>
#include <utility>

#include "openxr/personalities.hpp"

// The linker's `--wrap` sends the contract suite's `monado_room` here, so that VERGENCE_PERSONALITY changes the runtime
// under every case that is on Monado.
namespace test {

std::unique_ptr<Room> real_monado_room() asm("__real__ZN4test11monado_roomEv");
std::unique_ptr<Room> chosen_monado_room() asm("__wrap__ZN4test11monado_roomEv");

std::unique_ptr<Room> chosen_monado_room() {
    static bool is_inside = false;  // A personality asks for a plain room in turn.
    const char* const name = std::getenv("VERGENCE_PERSONALITY");
    if (name == nullptr || std::exchange(is_inside, true)) return real_monado_room();
    const std::map<std::string_view, std::unique_ptr<Room> (*)()> all{{"SteamVr", steamvr_personality},
                                                                      {"Wivrn", wivrn_personality},
                                                                      {"VirtualDesktop", virtual_desktop_personality}};
    std::unique_ptr<Room> room = all.at(name)();
    is_inside = false;
    return room;
}

}  // namespace test
