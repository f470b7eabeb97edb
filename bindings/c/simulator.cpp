#include "values.hpp"

using namespace vergence;
using namespace vergence::c;

vg_result vg_simulator_create(const vg_simulator_options* options, vg_simulator* simulator) {
    return call(__func__, [&] {
        const vg_simulator_options given = options != nullptr ? read(options) : vg_simulator_options{};
        SimulatorOptions wanted{.clock = given.real_time != 0 ? SimulatorClock::real_time : SimulatorClock::stepped,
                                .script = path(given.script)};
        if (given.headset != nullptr) wanted.headset = must(find_headset(path(given.headset)));
        if (from_c(given.eye_size) != Extent{}) wanted.eye_size = from_c(given.eye_size);
        create(simulator, [&] { return must(Simulator::create(wanted)); });
    });
}

vg_result vg_simulator_destroy(vg_simulator simulator) {
    return call(__func__, [&] { destroy(simulator); });
}

vg_result vg_simulator_move(vg_simulator simulator, vg_role device, const vg_pose* pose) {
    return call(__func__, [&] { must((*get(simulator))->move(role(device), from_c(required(pose)))); });
}

vg_result vg_simulator_set_pressed(vg_simulator simulator, vg_role device, vg_control control, vg_bool pressed) {
    return call(__func__, [&] {
        const std::shared_ptr<Simulator> user = *get(simulator);
        pressed != 0 ? user->press(role(device), c::control(control))
                     : user->release(role(device), c::control(control));
    });
}

vg_result vg_simulator_vibration(vg_simulator simulator, vg_role device, float* amplitude) {
    return call(__func__, [&] {
        return write_if((*get(simulator))->vibration(role(device)), amplitude,
                        [](const Vibration& vibration) { return vibration.amplitude; });
    });
}

vg_result vg_simulator_screenshot(vg_simulator simulator, vg_extent eye_size, uint8_t* rgba) {
    return call(__func__, [&] {
        required(rgba);
        std::ranges::copy(must((*get(simulator))->screenshot(from_c(eye_size))).rgba, rgba);
    });
}
