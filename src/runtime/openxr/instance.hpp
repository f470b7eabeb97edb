#pragma once

#include <algorithm>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <vergence/runtime_info.hpp>

#include "runtime/openxr/calls.hpp"
#include "runtime/quirks.hpp"

namespace vergence::detail::openxr {

/// A connection to the runtime, and the headset that it has.
class Instance {
public:
    /// Turns on those of `wanted_extensions` that the runtime offers. It can block for as long as the runtime likes.
    static Result<Instance> create(std::string_view program, std::vector<std::string> wanted_extensions);

    XrInstance handle() const { return handle_; }
    XrSystemId system() const { return system_; }
    XrVersion api_version() const { return api_version_; }
    bool is_1_1() const { return XR_VERSION_MINOR(api_version_) >= 1; }
    const Quirks& quirks() const { return quirks_; }

    bool offers(std::string_view extension) const { return offered_.contains(extension); }

    /// One that is offered and was wanted.
    bool has(std::string_view extension) const { return std::ranges::find(enabled_, extension) != enabled_.end(); }
    std::span<const std::string> extensions() const { return enabled_; }

    /// Whether it has an extension or a version, such as "XR_VERSION_1_1", or has the extension as a part of 1.1.
    bool provides(std::string_view feature) const;

    /// An extension's function, which is never null.
    template <class Function>
    Result<Function> function(const char* name) const {
        return address_of(name).map([](PFN_xrVoidFunction address) { return reinterpret_cast<Function>(address); });
    }

    /// Looks it up each time, so not for every frame.
    template <class Function, class... Args>
    Result<> call(const char* name, Args... arguments) const {
        return function<Function>(name).and_then([&](Function found) { return check(found(arguments...), name); });
    }

    /// All that is known without a session.
    Result<RuntimeInfo> describe() const;

    Result<XrPath> path(const std::string& text) const;

private:
    Result<PFN_xrVoidFunction> address_of(const char* function) const;
    Result<> connect(std::string_view program, std::span<const std::string> wanted_extensions);
    Result<> listen();
    Result<> identify();
    Result<> find_headset();
    Result<> describe_headset(RuntimeInfo& info) const;

    Owner<XrInstance, xrDestroyInstance> handle_;
    std::shared_ptr<void> messenger_;  ///< Destroys it.
    XrVersion api_version_ = 0;
    std::string name_;
    RuntimeVersion version_{};
    Quirks quirks_;
    XrSystemId system_ = XR_NULL_SYSTEM_ID;
    std::set<std::string, std::less<>> offered_;
    std::vector<std::string> enabled_;
};

/// The ways in which the headset can mix a picture with the real room. The runtime prefers the first.
Result<std::vector<XrEnvironmentBlendMode>> blend_modes(const Instance& instance);

/// Looks up an extension's function, with its type.
#define VERGENCE_XR_FUNCTION(instance, name) (instance).function<PFN_##name>(#name)

/// `VERGENCE_XR` for an extension's function.
#define VERGENCE_XR_EXT(instance, name, ...) VERGENCE_TRY((instance).call<PFN_##name>(#name, __VA_ARGS__))

}  // namespace vergence::detail::openxr
