#pragma once

#include <string>
#include <vector>

#include <vergence/vergence.hpp>

#include "session/program.hpp"

namespace test {

using namespace vergence;
using namespace std::chrono_literals;

inline std::shared_ptr<Simulator> small_simulator() {
    return must(Simulator::create({.eye_size = Extent{32, 32}, .hidden_area = false}));
}

inline vulkan::Device simulator_device() { return must(vulkan::Device::create({.runtime = RuntimeKind::simulator})); }

inline void run_frames(Session& session, int count) {
    while (count-- > 0) must(session.next_frame().value().submit());
}

/// Keeps the warnings that are logged while it lives.
struct Warnings {
    Warnings() {
        set_log_sink([this](LogLevel level, std::string_view message) {
            if (level == LogLevel::warning) lines.emplace_back(message);
        });
    }
    Warnings(const Warnings&) = delete;
    Warnings& operator=(const Warnings&) = delete;
    ~Warnings() { set_log_sink({}); }

    std::vector<std::string> lines;
};

}  // namespace test
