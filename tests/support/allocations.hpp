#pragma once

#include <cstdint>

namespace test {

/// How often this thread has called any form of `operator new` or `malloc`.
std::uint64_t allocations();

}  // namespace test
