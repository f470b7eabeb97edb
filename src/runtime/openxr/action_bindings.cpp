#include "runtime/openxr/action_bindings.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include <fmt/core.h>

#include <vergence/log.hpp>

#include "runtime/openxr/recent_extensions.hpp"

namespace vergence::detail::openxr {
namespace {

using namespace profile_table;

XrActionType action_type(Signal signal) {
    switch (signal) {
    case Signal::travel:
    case Signal::force: return XR_ACTION_TYPE_FLOAT_INPUT;
    case Signal::position: return XR_ACTION_TYPE_VECTOR2F_INPUT;
    case Signal::press:
    case Signal::touch: return XR_ACTION_TYPE_BOOLEAN_INPUT;
    case Signal::grip_pose:
    case Signal::palm_pose:
    case Signal::aim_pose: return XR_ACTION_TYPE_POSE_INPUT;
    case Signal::haptic: break;
    }
    return XR_ACTION_TYPE_VIBRATION_OUTPUT;
}

/// Users see these names in a runtime's rebinding screen, and what they save there refers to them.
std::string action_name(const Binding& binding) {
    switch (binding.signal) {
    case Signal::travel:
    case Signal::position: return std::string(name(binding.control));
    case Signal::press: return fmt::format("{}_press", name(binding.control));
    case Signal::force: return fmt::format("{}_force", name(binding.control));
    case Signal::touch: return fmt::format("{}_touch", name(binding.control));
    case Signal::grip_pose: return "grip_pose";
    case Signal::aim_pose: return "aim_pose";
    case Signal::palm_pose: return "palm_pose";
    case Signal::haptic: break;
    }
    return "haptic";
}

/// The user paths of a mount share their actions and are told apart by path; but a gamepad's halves have only one.
std::string action_prefix(Mount mount, Hand side) {
    switch (mount) {
    case Mount::hand: break;
    case Mount::htc_hand: return "htc_hand_";
    case Mount::gamepad: return fmt::format("gamepad_{}_", name(side));
    case Mount::tracker: return "tracker_";
    }
    return "";
}

/// What a suggestion includes. A single path that the runtime does not know fails all of it.
struct Scope {
    bool reserved_parts = true;
    bool recent_paths = true;
    PalmPath palm = PalmPath::none;
};

/// From the widest to the narrowest, leaving out those that would change nothing.
std::vector<Scope> scopes_to_try(const Instance& instance, const Row& row) {
    const auto has_reserved = [&](Hand side) { return std::ranges::any_of(bindings(row, side), &Binding::reserved); };
    std::vector<PalmPath> palms;
    if (instance.is_1_1()) palms.push_back(PalmPath::core);
    if (instance.has(palm_pose_extension)) palms.push_back(PalmPath::extension);
    if (std::ranges::count(bindings(row, Hand::left, PalmPath::core), Signal::palm_pose, &Binding::signal) == 0)
        palms.clear();
    palms.push_back(PalmPath::none);

    std::vector<Scope> scopes;
    for (const PalmPath palm : palms) {
        scopes.push_back({.palm = palm});
        if (std::ranges::any_of(both_hands, has_reserved)) scopes.push_back({.reserved_parts = false, .palm = palm});
    }
    if (std::ranges::any_of(user_paths(row.mount), &UserPath::recent)) {
        for (const Scope wider : std::vector(scopes)) scopes.push_back({wider.reserved_parts, false, wider.palm});
    }
    return scopes;
}

class Binder {
public:
    Binder(const Instance& instance, XrActionSet set) : instance_(instance), set_(set) {}

    /// Suggests them alone first, so that a refusal is known to be of them, and they stand where we have no profile.
    Result<> offer(std::span<const SuggestedBinding> programs) {
        for (const SuggestedBinding& binding : programs) {
            if (binding.action == XR_NULL_HANDLE) {
                return fail(ErrorCode::invalid_argument,
                            fmt::format("the program's action for {} is null", binding.path));
            }
            const auto path = instance_.path(binding.path);
            if (!path) return refusal_of(binding.path, path.error());
            programs_[binding.profile].push_back({binding.action, *path});
        }
        for (const auto& [profile, unused] : programs_) {
            if (const auto sent = send(profile, {}); !sent) return refusal_of(profile, sent.error());
        }
        return {};
    }

    /// Fails only if the runtime is lost.
    Result<> offer(const Row& row) {
        Result<> outcome;
        for (const Scope scope : scopes_to_try(instance_, row)) {
            outcome = suggest(row, scope);
            if (outcome || outcome.error().code == ErrorCode::runtime_lost) return outcome;
        }
        log(LogLevel::info, fmt::format("going on without {}: {}", row.path, outcome.error().message));
        return {};
    }

    /// Null if the runtime refuses. Fails only if that is lost.
    Result<XrAction> offer_eye_gaze() {
        std::vector<XrActionSuggestedBinding> suggested;
        Result<XrAction> gaze = action("eye_gaze", XR_ACTION_TYPE_POSE_INPUT, {});
        const Result<> sent =
            gaze.and_then([&](XrAction handle) { return add(suggested, handle, "/user/eyes_ext/input/gaze_ext/pose"); })
                .and_then([&] { return send("/interaction_profiles/ext/eye_gaze_interaction", suggested); });
        if (sent) return gaze;
        log(LogLevel::info, "going on without eye gaze: " + sent.error().message);
        return only_loss(sent).map([] { return XrAction{}; });
    }

    std::vector<BoundUserPath> take_user_paths() {
        std::vector<BoundUserPath> result;
        result.reserve(user_paths_.size());
        for (auto& [place, path] : user_paths_) result.push_back(std::move(path));
        return result;
    }

private:
    static Result<> refusal_of(const std::string& path, const Error& cause) {
        if (cause.code == ErrorCode::runtime_lost) return fail(cause);
        return fail(ErrorCode::invalid_argument,
                    fmt::format("the runtime refuses the program's bindings for {}: {}", path, cause.message));
    }

    Result<> add(std::vector<XrActionSuggestedBinding>& suggested, XrAction action, const std::string& path) const {
        return instance_.path(path).map([&](XrPath component) { suggested.push_back({action, component}); });
    }

    /// A suggestion replaces the one before, so each carries the program's too.
    Result<> send(const std::string& profile, std::vector<XrActionSuggestedBinding> suggested) const {
        if (const auto found = programs_.find(profile); found != programs_.end()) {
            suggested.insert(suggested.end(), found->second.begin(), found->second.end());
        }
        const auto path = instance_.path(profile);
        if (!path) return fail(path.error());
        const XrInteractionProfileSuggestedBinding info{XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING, nullptr, *path,
                                                        static_cast<std::uint32_t>(suggested.size()), suggested.data()};
        return check(xrSuggestInteractionProfileBindings(instance_.handle(), &info),
                     "xrSuggestInteractionProfileBindings");
    }

    Result<> suggest(const Row& row, Scope scope) {
        std::vector<UserPath> places = user_paths(row.mount);
        if (!scope.recent_paths) std::erase_if(places, [](const UserPath& path) { return path.recent; });
        std::vector<XrPath> users;
        users.reserve(places.size());
        for (const UserPath& path : places)
            VERGENCE_TRY(instance_.path(path.text).map([&](XrPath user) { users.push_back(user); }));
        const std::string profile = fmt::format("/interaction_profiles/{}", row.path);
        const auto path = instance_.path(profile);
        if (!path) return fail(path.error());

        std::vector<XrActionSuggestedBinding> suggested;
        std::vector<BoundProfile> bound(places.size(), {*path, &profile_of(row)});
        for (std::size_t i = 0; i < places.size(); ++i) {
            for (const Binding& binding : bindings(row, places[i].side, scope.palm)) {
                if (binding.reserved && !scope.reserved_parts) continue;
                const std::string label = action_prefix(row.mount, places[i].side) + action_name(binding);
                const auto handle = action(label, action_type(binding.signal), users);
                if (!handle) return fail(handle.error());
                VERGENCE_TRY(add(suggested, *handle, places[i].text + binding.component));
                bound[i].actions.push_back({*handle, binding.signal, binding.control});
            }
        }
        VERGENCE_TRY(send(profile, std::move(suggested)));

        for (std::size_t i = 0; i < places.size(); ++i) {
            const BoundUserPath vacant{places[i].role, places[i].side, users[i]};
            user_paths_.try_emplace({row.mount, vacant.role}, vacant)
                .first->second.profiles.push_back(std::move(bound[i]));
        }
        return {};
    }

    /// Creates it when it is first asked for.
    Result<XrAction> action(const std::string& label, XrActionType type, std::span<const XrPath> users) {
        if (const auto found = actions_.find(label); found != actions_.end()) return found->second;

        std::vector<XrPath> distinct;
        std::ranges::unique_copy(users, std::back_inserter(distinct));
        XrActionCreateInfo info{.type = XR_TYPE_ACTION_CREATE_INFO,
                                .actionType = type,
                                .countSubactionPaths = static_cast<std::uint32_t>(distinct.size()),
                                .subactionPaths = distinct.data()};
        label.copy(info.actionName, sizeof info.actionName - 1);
        label.copy(info.localizedActionName, sizeof info.localizedActionName - 1);
        XrAction handle = XR_NULL_HANDLE;
        VERGENCE_XR(xrCreateAction, set_, &info, &handle);
        return actions_[label] = handle;
    }

    const Instance& instance_;
    XrActionSet set_;
    std::map<std::string, XrAction> actions_;
    std::map<std::string, std::vector<XrActionSuggestedBinding>> programs_;  ///< By profile.
    std::map<std::pair<Mount, Role>, BoundUserPath> user_paths_;
};

}  // namespace

XrAction BoundProfile::find(Signal signal) const {
    const auto found = std::ranges::find(actions, signal, &BoundAction::signal);
    return found == actions.end() ? XR_NULL_HANDLE : found->handle;
}

Result<BoundActions> bind_profiles(const Instance& instance, XrActionSet set, bool eye_gaze,
                                   std::span<const SuggestedBinding> programs) {
    Binder binder(instance, set);
    VERGENCE_TRY(binder.offer(programs));
    for (const Row& row : rows()) {
        if (instance.provides(row.needs)) VERGENCE_TRY(binder.offer(row));
    }
    BoundActions bound{binder.take_user_paths()};
    if (eye_gaze) VERGENCE_TRY(store(binder.offer_eye_gaze(), bound.eye_gaze));
    return bound;
}

}  // namespace vergence::detail::openxr
