#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include <openxr/openxr.h>

#include <vergence/error.hpp>
#include <vergence/frustum.hpp>
#include <vergence/openxr.hpp>
#include <vergence/pose.hpp>

#include "base/try.hpp"
#include "runtime/openxr/loader.hpp"

/// What every OpenXR call needs: results as values, owners for handles, and our types in place of its own.
namespace vergence::detail::openxr {

using namespace vergence::openxr;

/// Every way of saying that the runtime is gone or going becomes `runtime_lost`. Other success codes pass.
Result<> check(XrResult result, const char* call);

/// For what a session can do without: only a loss is passed on.
Result<> only_loss(Result<> result);

/// Makes a call, and returns from the enclosing function if it fails.
#define VERGENCE_XR(function, ...) VERGENCE_TRY(::vergence::detail::openxr::check(function(__VA_ARGS__), #function))

/// Runs the two-call idiom: `call(capacity, &count, items)`.
template <class T, class Call>
Result<std::vector<T>> enumerate(const char* name, const T& blank, Call call) {
    std::uint32_t count = 0;
    VERGENCE_TRY(check(call(0U, &count, static_cast<T*>(nullptr)), name));
    std::vector<T> items(count, blank);
    if (count != 0) VERGENCE_TRY(check(call(count, &count, items.data()), name));
    items.resize(count);
    return items;
}

template <class Handle, auto& Destroy>
class Owner {
public:
    Owner() = default;
    Owner(Owner&& other) noexcept : handle_(std::exchange(other.handle_, Handle{})) {}
    Owner& operator=(Owner&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Owner() {
        if (handle_ != Handle{}) Destroy(handle_);
    }

    /// For the `xrCreate...` call that makes it.
    Handle* receive() {
        *this = {};
        return &handle_;
    }

    operator Handle() const { return handle_; }

private:
    Handle handle_{};
};

using Space = Owner<XrSpace, xrDestroySpace>;

glm::vec3 from_xr(const XrVector3f& vector);
Pose from_xr(const XrPosef& pose);
Frustum from_xr(const XrFovf& angles);
XrPosef to_xr(const Pose& pose);
XrFovf to_xr(const Frustum& frustum);

}  // namespace vergence::detail::openxr
