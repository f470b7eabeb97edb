#include <exception>

#include "lamp.hpp"

int main() try {
    using vergence::Role;
    const auto user = vergence::Simulator::create().value();
    auto session = vergence::Session::open({.simulator = user}).value();
    bool lamp_on = false;
    const auto step = [&] { update_lamp(lamp_on, session.next_frame().value(), session.input()); };

    user->set_connected(Role::right_hand, true);
    step();
    user->press(Role::right_hand, vergence::Control::trigger);
    step();
    return lamp_on && user->vibration(Role::right_hand) ? 0 : 1;
} catch (const std::exception&) {
    return 1;
}
