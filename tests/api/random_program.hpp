#pragma once

#include <array>
#include <map>
#include <random>

#include <vergence/panel.hpp>

#include "api/simulated.hpp"
#include "support/files.hpp"

namespace test {

/// Calls the public API in a random order, from inside every kind of callback too, and closes, moves, drops and throws.
class RandomProgram {
public:
    /// `options` says which runtime and graphics its sessions have.
    RandomProgram(std::uint32_t seed, SessionOptions options, std::function<void(const Frame&)> draw);
    RandomProgram(const RandomProgram&) = delete;
    RandomProgram& operator=(const RandomProgram&) = delete;
    ~RandomProgram();

    void run(int calls);

    /// How often each kind of callback has run, and some other things have happened.
    const std::map<std::string, int>& counts() const { return counts_; }

private:
    struct Thrown {};

    std::size_t below(std::size_t count) { return random_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    template <class Slots>
    auto& any_of(Slots& slots) {
        return slots[below(slots.size())];
    }

    /// What was there is destroyed once the slot is whole again, since that may call back.
    template <class T>
    static void put(std::optional<T>& slot, std::type_identity_t<std::optional<T>> value) {
        const auto old = std::exchange(slot, std::move(value));
    }
    template <class Slots>
    void drop_or_move(Slots& slots);

    void in_callback(const std::string& kind);
    void call();
    void open();
    void next_frame();
    void use_session(Session& session);
    void subscribe(Session& session);
    void start_transition(Session& session);
    void use_frame(Frame& frame);
    void use_overlay();
    void use_panel();
    void act_as_user(Simulator& user);

    std::mt19937 random_;
    SessionOptions options_;
    std::function<void(const Frame&)> draw_;
    TempFolder folder_;
    std::map<std::string, int> counts_;
    int depth_ = 0;
    bool is_ending_ = false;

    std::optional<Session> session_;
    std::array<std::optional<Frame>, 2> frames_;
    std::array<std::optional<Overlay>, 3> overlays_;
    std::array<std::optional<Interaction>, 2> interactions_;
    std::array<std::optional<Panel>, 2> panels_;
    std::array<std::optional<Subscription>, 8> subscriptions_;
    const SceneLayer* layer_ = nullptr;
};

}  // namespace test
