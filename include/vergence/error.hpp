#pragma once

#include <string>
#include <string_view>
#include <utility>

#include <tl/expected.hpp>

namespace vergence {

enum class ErrorCode {
    no_runtime,         ///< None is installed, or it is not running.
    no_headset,         ///< The runtime runs but has no headset. This can pass.
    runtime_too_old,    ///< It does not speak the API version that Vergence needs.
    wrong_gpu,          ///< The headset is driven by another GPU than the program's.
    missing_interface,  ///< The runtime or the GPU lacks an extension or a format.
    runtime_lost,       ///< The connection died. The session lives on.
    runtime_failed,     ///< The runtime refused a call.
    graphics_failed,    ///< The graphics driver refused a call.
    invalid_argument,
    call_order,
    load_failed,  ///< A transition's load threw.
    bad_file,     ///< The message starts with `FILE:LINE:` or `FILE:`.
};

struct Error {
    ErrorCode code;
    std::string message;  ///< For the user: what is wrong and, where there is a cure, what to do.
};

/// Every failure in Vergence is one of these; it throws only what the program's own callbacks throw.
template <class T = void>
using Result = tl::expected<T, Error>;

[[nodiscard]] inline tl::unexpected<Error> fail(Error error) { return tl::unexpected<Error>(std::move(error)); }
[[nodiscard]] inline tl::unexpected<Error> fail(ErrorCode code, std::string message) {
    return fail({code, std::move(message)});
}

/// The enumerator's own name, such as "no_headset".
std::string_view name(ErrorCode code);

}  // namespace vergence
