#pragma once

#include <algorithm>
#include <map>
#include <numbers>
#include <vector>

#include <glm/common.hpp>

#include <vergence/vergence.hpp>

#include "support/expect.hpp"

namespace test {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr vergence::Role left = vergence::Role::left_hand;
inline constexpr vergence::Role right = vergence::Role::right_hand;

inline glm::quat pitched(float degrees) { return glm::angleAxis(glm::radians(degrees), glm::vec3(1, 0, 0)); }

/// A simulated user among blocks, with things to hold, in a program that does what the manual says.
class Workshop : public testing::Test {
public:
    using Kind = vergence::InteractionEvent::Kind;
    using vec3 = glm::vec3;  // NOLINT(readability-identifier-naming)

    struct Block {
        vec3 middle;
        vec3 half;
        glm::quat turn{1, 0, 0, 0};
    };

    struct Thing {
        vergence::Pose pose;
        vec3 half{0.04F};
    };

    static constexpr vec3 near_hand{0.2F, 1.2F, -0.4F};

    std::optional<vergence::SurfaceHit> cast(const vergence::Ray& ray, float reach) const {
        if (is_broken) return vergence::SurfaceHit{vec3(NAN), vec3(NAN)};
        std::optional<vergence::SurfaceHit> nearest;
        for (const auto& [middle, half, turn] : blocks) {
            const vec3 from = glm::conjugate(turn) * (ray.origin - middle);
            const vec3 way = glm::conjugate(turn) * ray.direction;
            for (int axis = 0; axis < 3; ++axis) {
                vec3 face(0.0F);
                face[axis] = way[axis] > 0 ? -1.0F : 1.0F;
                const float distance = (face[axis] * half[axis] - from[axis]) / way[axis];
                const vec3 point = glm::abs(from + distance * way) - 1e-4F;
                if (!(distance >= 0 && distance <= reach) || glm::min(point, half) != point) continue;
                reach = distance;
                nearest = {ray.origin + distance * ray.direction, turn * face};
            }
        }
        return nearest;
    }

    vergence::WorldQueries queries() {
        return {[this](const vergence::Ray& ray, float reach) { return cast(ray, reach); },
                [this](vec3 centre, float radius) -> std::optional<vergence::Contact> {
                    for (const auto& [id, thing] : things) {
                        const vec3 local = inverse(thing.pose) * centre;
                        if (glm::distance(local, glm::clamp(local, -thing.half, thing.half)) <= radius)
                            return {{id, true}};
                    }
                    return std::nullopt;
                },
                [this](vergence::ObjectId id) {
                    return things.contains(id) ? std::optional(things[id].pose) : std::nullopt;
                }};
    }

    void step(int frames = 1) {
        while (frames-- > 0) {
            frame = session.next_frame();
            for (const vergence::InteractionEvent& event : play.events()) {
                log.push_back(event);
                const bool moves_it = event.kind == Kind::moved || event.kind == Kind::released;
                if (moves_it && things.contains(event.object)) things[event.object].pose = event.motion.pose;
            }
            for (const vergence::Hand hand : vergence::both_hands) {
                if (const auto held = play.held(hand)) things[held->object].pose = held->pose;
            }
        }
    }

    void move(vergence::Role role, const vergence::Pose& pose, int frames = 1) {
        must(user->move(role, pose)), step(frames);
    }
    void press(vergence::Role role, vergence::Control control, int frames = 1) {
        user->press(role, control), step(frames);
    }
    void release(vergence::Role role, vergence::Control control, int frames = 1) {
        user->release(role, control), step(frames);
    }
    void push(vergence::Role role, glm::vec2 pad, int frames = 1) {
        must(user->set_controls(role, {.pad = pad})), step(frames);
    }

    void grab(vergence::Role role, const vergence::Pose& at) {
        move(role, at, 2);
        press(role, vergence::Control::grip);
    }

    /// Evenly, so that nothing takes it for a jump.
    void slide(vergence::Role role, const vergence::Pose& to, int frames = 20) {
        const vergence::Pose from = user->pose(role);
        for (int i = 1; i <= frames; ++i) {
            const float share = static_cast<float>(i) / static_cast<float>(frames);
            move(role,
                 {glm::mix(from.position, to.position, share), glm::slerp(from.orientation, to.orientation, share)});
        }
    }

    void teleport() {
        press(right, vergence::Control::pad, 2);
        release(right, vergence::Control::pad, 30);
    }

    void set_options(const vergence::InteractionOptions& options) { must(play.set_options(options)); }
    long count(Kind kind) const { return std::ranges::count(log, kind, &vergence::InteractionEvent::kind); }

    vergence::InteractionEvent last(Kind kind) const {
        const auto found = std::ranges::find(log.rbegin(), log.rend(), kind, &vergence::InteractionEvent::kind);
        if (found == log.rend()) throw std::runtime_error("there was no " + std::string(name(kind)));
        return *found;
    }

    vec3 feet() { return session.rig().to_world(user->pose(vergence::Role::head).position * vec3(1, 0, 1)); }
    float yaw() { return glm::degrees(vergence::yaw_of(session.rig().origin().orientation)); }

    std::vector<Block> blocks{{{0, -1, 0}, {400, 1, 400}}};
    std::map<vergence::ObjectId, Thing> things;
    bool is_broken = false;
    std::vector<vergence::InteractionEvent> log;

    std::shared_ptr<vergence::Simulator> user = must(vergence::Simulator::create());
    vergence::Session session = must(vergence::Session::open({.simulator = user}));
    vergence::Interaction play = must(vergence::Interaction::create(queries()));
    vergence::Subscription driving = session.drive(play);
    std::optional<vergence::Frame> frame;
};

}  // namespace test
