#pragma once

#include <utility>

#include <vergence/error.hpp>

/// Returns the error of a `Result` that has one.
#define VERGENCE_TRY(...)                                                                          \
    do {                                                                                           \
        if (auto tried = (__VA_ARGS__); !tried) return ::vergence::fail(std::move(tried.error())); \
    } while (false)

namespace vergence::detail {

/// Moves a result's value to `destination`, which a failure leaves as it was.
template <class T, class Destination>
Result<> store(Result<T> result, Destination& destination) {
    if (!result) return fail(std::move(result.error()));
    destination = std::move(*result);
    return {};
}

}  // namespace vergence::detail
