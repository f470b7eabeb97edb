#pragma once

#include <stdexcept>

#include <gmock/gmock.h>

#include <vergence/vergence.h>

namespace test {

inline vg_result ok(vg_result result) {
    if (result < 0) throw std::runtime_error(vg_error_message());
    return result;
}

template <class Struct>
Struct sized() {
    return {sizeof(Struct)};
}

/// A simulated user, in a session that takes over `graphics`.
class CSession {
public:
    explicit CSession(vg_graphics graphics) {
        const vg_simulator_options small{.size = sizeof small, .eye_size = {64, 64}};
        ok(vg_simulator_create(&small, &user));
        const vg_session_options options{.size = sizeof options, .graphics = graphics, .simulator = user};
        ok(vg_session_open(&options, &session));
        ok(vg_graphics_destroy(graphics));
    }
    CSession(const CSession&) = delete;
    CSession& operator=(const CSession&) = delete;
    ~CSession() {
        vg_frame_drop(frame);
        vg_session_close(session);
        vg_simulator_destroy(user);
    }

    vg_frame next() {
        if (frame != nullptr) ok(vg_frame_submit(frame));
        ok(vg_next_frame(session, &frame));
        return frame;
    }

    /// In the middle of the left eye, as 0xRRGGBB.
    int seen() {
        next();
        std::array<std::uint8_t, std::size_t{8} * 16 * 16> rgba{};
        ok(vg_simulator_screenshot(user, {16, 16}, rgba.data()));
        const std::uint8_t* pixel = &rgba[std::size_t{4} * (8 * 32 + 9)];
        return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
    }

    vg_simulator user = nullptr;
    vg_session session = nullptr;
    vg_frame frame = nullptr;
};

}  // namespace test
